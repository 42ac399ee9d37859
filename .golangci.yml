version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
    # Imports run one way: host → agent → protocol, and host → installer → extension.
    depguard:
      rules:
        leaves:
          files: ["${config-path}/protocol/**", "${config-path}/extension/**"]
          deny:
            - { pkg: errand/agent, desc: protocol and extension import nothing of ours }
            - { pkg: errand/host, desc: protocol and extension import nothing of ours }
            - { pkg: errand/installer, desc: protocol and extension import nothing of ours }
            - { pkg: errand/internal, desc: protocol and extension import nothing of ours }
        shared:
          files: ["${config-path}/internal/**", "!${config-path}/internal/hosted/**"] # which names the agent's routines
          deny:
            - { pkg: errand/agent, desc: what the other folders share imports none of them }
            - { pkg: errand/host, desc: what the other folders share imports none of them }
            - { pkg: errand/installer, desc: what the other folders share imports none of them }
        protocol:
          files: ["${config-path}/protocol/**"]
          deny:
            - { pkg: errand/extension, desc: protocol imports nothing of ours }
        agent:
          files: ["${config-path}/agent/**"]
          deny:
            - { pkg: errand/host, desc: the agent knows pages only through agent.Browser }
            - { pkg: errand/installer, desc: the agent knows pages only through agent.Browser }
            - { pkg: errand/extension, desc: the agent knows pages only through agent.Browser }
            - { pkg: github.com/chromedp, desc: the agent knows pages only through agent.Browser }
        # English is matched in one place. The loop gets it from one file, the judge has its rules there,
        # and `errand explain` compares stems.
        nomodel:
          files:
            - "${config-path}/agent/**"
            - "!${config-path}/agent/internal/nomodel/**"
            - "!${config-path}/agent/nomodel.go"
            - "!${config-path}/agent/judge/**"
            - "!${config-path}/agent/record/explain.go"
            - "!$test"
          deny:
            - { pkg: errand/agent/internal/nomodel, desc: "ask packages wording, verify and choice instead" }
        installer:
          files: ["${config-path}/installer/**"]
          deny:
            - { pkg: errand/host, desc: the host imports the installer }
            - { pkg: errand/agent, desc: the installer knows nothing of runs }
        # The host's layers, from the top: front, serve, scope, door, chrome, state.
        serve:
          files: ["${config-path}/host/internal/serve/**"]
          deny:
            - { pkg: errand/host/internal/front, desc: imports run downwards through the layers }
        scope:
          files: ["${config-path}/host/internal/scope/**"]
          deny:
            - { pkg: errand/host/internal/front, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/serve, desc: imports run downwards through the layers }
        door:
          files: ["${config-path}/host/internal/door/**"]
          deny:
            - { pkg: errand/host/internal/front, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/serve, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/scope, desc: imports run downwards through the layers }
        chrome:
          files: ["${config-path}/host/internal/chrome/**"]
          deny:
            - { pkg: errand/host/internal/front, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/serve, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/scope, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/door, desc: imports run downwards through the layers }
        state:
          files: ["${config-path}/host/internal/state/**"]
          deny:
            - { pkg: errand/host/internal/front, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/serve, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/scope, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/door, desc: imports run downwards through the layers }
            - { pkg: errand/host/internal/chrome, desc: imports run downwards through the layers }
        one-door:
          files: ["${config-path}/host/internal/door/*/**", "!$test"]
          deny:
            - { pkg: errand/host/internal/door/internal/input, desc: only package door sends input }
        input:
          files: ["$all", "!${config-path}/host/internal/door/internal/input/**", "!$test"]
          deny:
            - { pkg: github.com/chromedp/cdproto/input, desc: input goes through package input }
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  build-tags: [apps, bench, eval, wire]
  allow-parallel-runners: true
