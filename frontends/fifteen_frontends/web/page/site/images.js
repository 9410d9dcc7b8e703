/** @file Decodes a player's image, which on a server Pillow does. */
import { free } from "./memory.js";

/** @typedef {{name: string, rgba: Blob, width: number, height: number}} Pixels */

const KEPT_SIDE = 2048;

/**
 * The image upright, on white, and no larger than a screen needs.
 * @param {File} file
 * @param {number} megapixels The most that it may have.
 */
export async function decode(file, megapixels) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  // A browser learns the size first, and decodes the pixels only to draw them.
  const { naturalWidth: width, naturalHeight: height } = image;
  const refusal = (/** @type {string} */ why) => new Error(`Cannot use that picture: ${why}.`);
  if (!width || !height) throw refusal("it is damaged, or of a kind that this browser cannot show");
  if (width * height > megapixels * 1e6) throw refusal(`it has more than ${megapixels} megapixels`);
  const scale = Math.min(1, KEPT_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {OffscreenCanvas} canvas Its memory is freed. */
export async function asJpeg(canvas) {
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
  canvas.width = 0;
  return jpeg;
}

/**
 * @param {OffscreenCanvas} canvas Its memory is freed.
 * @returns {Pixels}
 */
export function asPixels(canvas) {
  const { width, height } = canvas;
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { data } = pen.getImageData(0, 0, width, height);
  const rgba = new Blob([data]);
  free(data.buffer);
  canvas.width = 0;
  return { name: String(Math.random()), rgba, width, height };
}
