/** @file Names keys as `app/actions.py` does. */

export const ARROWS = ["Up", "Left", "Down", "Right"];

const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Unidentified)$/;

/**
 * Such as `H`, `Left`, `Shift+Left` or `Ctrl+Z`. Empty for a key that the page leaves alone.
 * @param {KeyboardEvent} event
 * @param {Record<string, string>} names Those of the keys that type a character.
 */
export function keyName({ key = "Unidentified", code, shiftKey, ctrlKey, metaKey, altKey }, names) {
  if (altKey || MODIFIER.test(key)) return "";
  const isOtherScript = /^Key/.test(code) && key.charCodeAt(0) > 0xff;
  const usual = key.replace("Arrow", "").replace("Escape", "Esc");
  let name = names[key] ?? (isOtherScript ? code.slice(3) : usual);
  const control = ctrlKey || metaKey;
  if (name.length === 1) name = name.toUpperCase();
  if (shiftKey && (control || ARROWS.includes(name))) name = `Shift+${name}`;
  return control ? `Ctrl+${name}` : name;
}
