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
        installer:
          files: ["${config-path}/installer/**"]
          deny:
            - { pkg: errand/host, desc: the host imports the installer }
            - { pkg: errand/agent, desc: the installer knows nothing of runs }
        one-door:
          files: ["$all", "!${config-path}/host/internal/door/**", "!$test"]
          deny:
            - { pkg: errand/host/internal/input, desc: only the door sends input }
        input:
          files: ["$all", "!${config-path}/host/internal/input/**", "!$test"]
          deny:
            - { pkg: github.com/chromedp/cdproto/input, desc: input goes through package input }
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  build-tags: [apps, bench, eval]
  allow-parallel-runners: true
