/** @file Passes keys on to the server, which has the table of what they do. */
import { OWN_ACTIONS } from "./actions.js";
import { sendIfPlaying } from "./board/moving.js";
import { send } from "./connection.js";
import { ARROWS, keyName } from "./key-names.js";
import { fieldsAreValid } from "./parts/controls.js";
import { store } from "./store.js";

/** The browser turns these keys into events, and only those may use the clipboard. */
const CLIPBOARD = ["copy_board", "paste"];

/** @param {KeyboardEvent} event */
export function takeKey(event) {
  const { view } = store;
  const name = view && keyName(event, view.key_names);
  if (!name || !view) return;
  if (view.awaits_key) {
    if (name !== "Tab") event.preventDefault();
    return send("key", name);
  }
  const action = view.keys[name];
  if (belongsToControl(name, event.target) || CLIPBOARD.includes(action)) return;
  if (action) event.preventDefault();
  // While commands are on their way, the key may be meant for a screen that has yet to be shown.
  const isAhead = store.status === "online" && store.pending.length > 0;
  const own = OWN_ACTIONS[action];
  if (own) own();
  else if (view.scene?.move_keys[name]) sendIfPlaying(event.timeStamp, "key", name);
  else if ((action || isAhead) && (name !== "Enter" || fieldsAreValid())) send("key", name);
}

/**
 * @param {string} name
 * @param {EventTarget | null} target
 */
function belongsToControl(name, target) {
  if (name === "Esc") return Boolean(document.querySelector(":popover-open"));
  if (!(target instanceof Element)) return false;
  if (target.matches("textarea, select, [type=text]")) return true;
  if (target.matches("[type=number]")) return name !== "Enter";
  if (target.matches("[type=range]") && ARROWS.includes(name)) return true;
  if (target.matches("input")) return name === "Space";
  return target.matches("button") && (name === "Space" || name === "Enter");
}
