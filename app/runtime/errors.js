/** @import { RemoteFile } from "./protocol.js" */

/**
 * @param {string} name
 * @param {string} message
 */
export function namedError(name, message) {
  return Object.assign(new Error(message), { name });
}

/**
 * @param {RemoteFile} file
 * @param {string} cause
 */
export function downloadError(file, cause) {
  return namedError("DownloadError", `could not load ${file.name}: ${cause} (${file.url})`);
}
