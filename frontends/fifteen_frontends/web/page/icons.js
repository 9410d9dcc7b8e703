/** @file Line icons, on a grid of 24. `tk/icons.py` reads their paths from this file too. */
import { h } from "./dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  picture: "M3 4h18v16H3zM3 17l6-6 7 9M14 17l3-3 4 3M16 9h.01",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM8.5 13a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0",
  records: "M5 20v-7M12 20V4M19 20V9",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
  theme: "M20.4 13A8.5 8.5 0 1 1 11 3.6 6.7 6.7 0 0 0 20.4 13z",
  undo: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H9",
  redo: "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H15",
  restart: "M4.1 13.4A8 8 0 1 0 5.9 6.9L4 9M4 4v5h5",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 4.5L19 12 7 19.5z",
  hint: "M9 17l-.9-3.4a6 6 0 1 1 7.8 0L15 17zM10 21h4",
  solve: "M13 3L5 13.5h6.5L11 21l8-10.5h-6.5z",
  goal: "M5 21V4h14l-3 4.5 3 4.5H5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  zoom: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5l5 5",
  learn: "M2 15V9l10-5 10 5-10 5L2 9M6 11.5V17l6 3 6-3v-5.5",
  settings: "M4 7h2m6 0h8M4 17h8m6 0h2M6.4 7a2.6 2.6 0 1 0 0-.01M12.4 17a2.6 2.6 0 1 0 0-.01",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 13l5 5 9-11",
  menu: "M4 7h16M4 12h16M4 17h16",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  w: "M11 6l-6 6 6 6M5 12h14",
  e: "M13 6l6 6-6 6M5 12h14",
  n: "M6 11l6-6 6 6M12 5v14",
  s: "M6 13l6 6 6-6M12 5v14",
};

/** @param {string} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
