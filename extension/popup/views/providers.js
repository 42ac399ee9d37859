// The providers of models, as the settings list them.

/**
 * @typedef {object} Provider
 * @property {string} id
 * @property {string} name
 * @property {string} about
 * @property {boolean} [needsKey]
 * @property {string} [keyPage] where its keys are made
 * @property {string} [model] what an empty name stands for, if not the default
 * @property {string} [url] likewise for the base URL
 */

/** @param {string} where */
const goesTo = (where) => `The text of the pages that a run reads, and at times a picture, goes to ${where}.`;

/** @type {Provider[]} */
export const PROVIDERS = [
  {
    id: 'none',
    name: 'No model',
    about: 'The built-in chooser follows tasks that name their controls. Nothing goes to a model.',
  },
  {
    id: 'gemini',
    name: 'Gemini',
    about: goesTo('Google'),
    needsKey: true,
    keyPage: 'https://aistudio.google.com/apikey',
  },
  {
    id: 'anthropic',
    name: 'Anthropic',
    about: goesTo('Anthropic'),
    needsKey: true,
    keyPage: 'https://console.anthropic.com/settings/keys',
  },
  {
    id: 'openai',
    name: 'OpenAI-style',
    about: goesTo('OpenAI, or to the compatible server that you name'),
    keyPage: 'https://platform.openai.com/api-keys',
    model: 'As the server names it',
    url: 'OpenAI, or http://localhost:8080/v1',
  },
  {
    id: 'openrouter',
    name: 'OpenRouter',
    about: goesTo('OpenRouter and the model’s host'),
    needsKey: true,
    keyPage: 'https://openrouter.ai/settings/keys',
  },
  {
    id: 'azure',
    name: 'Azure',
    about: goesTo('your Azure resource'),
    needsKey: true,
    keyPage: 'https://portal.azure.com/',
    model: 'The deployment’s name',
    url: 'https://NAME.openai.azure.com',
  },
  { id: 'ollama', name: 'Ollama', about: goesTo('Ollama'), model: 'The only one that it has' },
  { id: 'lmstudio', name: 'LM Studio', about: goesTo('LM Studio'), model: 'The one that is loaded' },
];
