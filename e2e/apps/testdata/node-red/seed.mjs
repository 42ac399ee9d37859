// Usage: node seed.mjs DATA
// Writes Node-RED's settings and flows to DATA.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const settings = {
  uiHost: '127.0.0.1',
  flowFile: 'flows.json',
  credentialSecret: false,
  adminAuth: {
    type: 'credentials',
    // The bcrypt hash of correct-horse.
    users: [
      { username: 'sam', password: '$2b$08$q2PjXh4FzLUvicrYIDwH6OAFViI5XsNBQQlXMKDt8Ag.xK.3I5COG', permissions: '*' },
    ],
  },
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
};

/** A function of 124 lines, of which only one, far below the first screen, says "fallow". */
function limits() {
  const beds = Array.from({ length: 120 }, (_, i) => {
    const crop = i === 86 ? 'fallow' : ['beans', 'kale', 'leeks', 'peas'][i % 4];
    return `    bed${i + 1}: { crop: "${crop}", litres: ${10 + ((i * 7) % 30)} },`;
  });
  return ['const beds = {', ...beds, '};', 'msg.limit = beds[msg.topic]?.litres;', 'node.send(msg);'].join('\n');
}

const plan = `| Bed | Crop | Litres |
|---|---|---|
| North | Beans | 12 |
| South | Kale | 30 |
| East | Leeks | 18 |
| West | Peas | 24 |`;

const inject = { type: 'inject', props: [{ p: 'payload' }, { p: 'topic', vt: 'str' }], payloadType: 'str', repeat: '' };
const debug = { type: 'debug', active: true, tosidebar: true, complete: 'payload', targetType: 'msg', wires: [] };
const code = { type: 'function', outputs: 1, wires: [[]] };

const flows = [
  { id: 'watering', type: 'tab', label: 'Watering', info: '' },
  { id: 'heating', type: 'tab', label: 'Heating', info: `The boiler code is 7413.\n\n${plan}` },
  { id: 'trial', type: 'tab', label: 'Trial', info: '' },
  ...[
    {
      ...inject,
      id: 'timer',
      name: 'Morning timer',
      topic: 'bed12',
      payload: 'valve-5821',
      x: 130,
      y: 60,
      wires: [['limits']],
    },
    { ...code, id: 'limits', name: 'Bed limits', func: limits(), x: 320, y: 60, wires: [['log']] },
    { ...debug, id: 'log', name: 'Water log', x: 500, y: 60 },
    { ...inject, id: 'rain', name: 'Rain gauge', topic: 'rain', payload: 'dry', x: 130, y: 140, wires: [[]] },
    { ...debug, id: 'rainlog', name: 'Weather log', x: 400, y: 140 },
    { ...code, id: 'doses', name: 'Feed doses', func: limits(), x: 130, y: 220 },
    { ...debug, id: 'probe', name: 'Old probe', x: 400, y: 220 },
    { ...debug, id: 'spare', name: 'Spare meter', x: 400, y: 300 },
  ].map((node) => ({ ...node, z: 'watering' })),
  ...[
    {
      ...inject,
      id: 'frost',
      name: 'Frost alarm',
      topic: 'frost',
      payload: 'cold',
      x: 130,
      y: 60,
      wires: [['heatlog']],
    },
    { ...debug, id: 'heatlog', name: 'Heat log', x: 400, y: 60 },
  ].map((node) => ({ ...node, z: 'heating' })),
];

writeFileSync(join(process.argv[2], 'settings.js'), `module.exports = ${JSON.stringify(settings)};\n`);
writeFileSync(join(process.argv[2], 'flows.json'), JSON.stringify(flows));
