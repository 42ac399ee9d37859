// Files between the person and the host.

/**
 * Returns a file's content as the host takes it.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',').at(-1) ?? '');
    reader.onerror = () => reject(new Error(`“${file.name}” cannot be read. A folder cannot be attached.`));
    reader.readAsDataURL(file);
  });
}

/** Saves a text in the person's downloads. @param {{name: string, text: string}} file */
export function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
}
