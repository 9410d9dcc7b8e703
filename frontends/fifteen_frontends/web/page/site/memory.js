/** @file Frees large buffers at once, since an idle worker may never collect its garbage. */

/**
 * Chromium keeps a buffer that it has made itself even after `transfer(0)`, but not one that is
 * posted to nobody.
 * @param {ArrayBufferLike} buffer
 */
export function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

/** @param {any} proxy Of a Python value, which it then no longer keeps alive. */
export function plain(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}
