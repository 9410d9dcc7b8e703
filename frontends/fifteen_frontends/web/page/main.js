/** @file Draws each view that the server sends, and listens to the player. */
/** @import { View } from "./types.js" */
import { board } from "./board/board.js";
import { throwConfetti } from "./board/confetti.js";
import { POINTERS } from "./board/moving.js";
import { drawPhoto } from "./board/photo.js";
import { watchPointer } from "./board/pointer.js";
import { showClock } from "./clock.js";
import { send } from "./connection.js";
import { byId, h, render } from "./dom.js";
import { placeFocus, releaseFocus } from "./focus.js";
import { header } from "./header.js";
import { takeKey } from "./keyboard.js";
import { followRoute, watchAddress } from "./navigation.js";
import { announce, notify, showConnection } from "./notices.js";
import { button } from "./parts/controls.js";
import { card, draw } from "./parts/index.js";
import { keepCurrentInSight } from "./parts/table.js";
import { predict } from "./prediction.js";
import { drawWith, store } from "./store.js";
import { save } from "./transfer.js";
import { upload, watchFiles } from "./upload.js";

/** @type {View | undefined} */
let drawn;

function drawPage() {
  showConnection();
  const { view } = store;
  if (!view) return;
  const [before, focused, isNew] = [drawn, document.activeElement, view.screen !== drawn?.screen];
  drawn = view;
  if (view.title !== before?.title) document.title = view.title;
  if (view.theme !== before?.theme) document.documentElement.style.colorScheme = view.theme;
  if (isNew || view.layout !== before?.layout)
    Object.assign(document.body.dataset, { screen: view.screen, layout: view.layout });
  if (view.tools !== before?.tools) render(byId("header"), header(view.tools));
  drawParts(view);
  drawBoard(view);
  keepCurrentInSight();
  followRoute();
  if (view.download && view.download !== before?.download) save(view.download);

  if (isNew || view.game !== before?.game)
    for (const scrolled of [window, byId("panel")]) scrolled.scrollTo(0, 0);
  if (before) placeFocus(focused, view, before);
  if (before && view.celebrating && !before.celebrating) {
    throwConfetti();
    announce(byId("top").innerText);
  }
}

/** @param {View} view */
function drawParts({ screen: key, top, panel, bar, question }) {
  render(byId("top"), h("div", { key }, draw(top)));
  render(byId("panel"), h("section.column", { key }, draw(panel)));
  render(byId("bar"), h("div.bar", { key }, draw(bar)));
  const dialog = question && { role: "alertdialog", "aria-label": question.headline };
  render(byId("question"), question && h("div", dialog, card(question)));
}

/** @param {View} view */
function drawBoard(view) {
  const [{ scene, zoom }, ahead] = [view, predict(view)];
  if (scene) board.show(view, scene, ahead);
  drawPhoto(view.photo);
  render(
    byId("overlay"),
    scene?.cover && h("p.cover", null, scene.cover),
    scene && board.isCrowded && button({ ...zoom, pressed: board.isZoomed }),
  );
  showClock(view, ahead);
}

/** @param {Event} event */
function isInField({ target }) {
  return target instanceof Element && target.matches("input, textarea");
}

document.addEventListener("keydown", takeKey);
document.addEventListener("click", releaseFocus, { capture: true });
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  const file = event.clipboardData?.files[0];
  // A spreadsheet copies its cells both as text and as an image.
  if (file && (!text || store.view?.wants_image)) upload(file);
  else if (text && !isInField(event)) send("open_text", text);
});
document.addEventListener("copy", (event) => {
  const text = !store.view?.photo && board.asText();
  if (!text || isInField(event) || String(getSelection())) return;
  event.clipboardData?.setData("text", text);
  event.preventDefault();
  notify("The board is copied.");
});

drawWith(drawPage);
watchPointer(() => POINTERS[store.view?.scene?.input ?? ""]);
watchFiles();
watchAddress();
