import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";
import { formatDate, formatTime } from "../../../../frontends/fifteen_frontends/web/page/format.js";
import { keyName } from "../../../../frontends/fifteen_frontends/web/page/key-names.js";
import { applyPatch } from "../../../../frontends/fifteen_frontends/web/page/patches.js";

test("a time is rounded to the millisecond, and then cut as a stopwatch does", () => {
  const texts = [
    [3.8666, 3],
    [3.8666, 1],
    [59.9996, 3],
    [3723.9, 0],
    [-1, 1],
  ].map((each) => formatTime(...each));
  assert.deepEqual(texts, ["0:03.867", "0:03.8", "1:00.000", "1:02:03", "0:00.0"]);
});

test("a date has the offset that the device's zone had on that day", () => {
  process.env.TZ = "America/New_York";
  assert.equal(formatDate(Date.UTC(2026, 0, 1, 2, 30) / 1000), "2025-12-31 21:30");
  assert.equal(formatDate(Date.UTC(2026, 6, 1, 2, 30) / 1000), "2026-06-30 22:30");
});

test("keys have the names of the table of actions", () => {
  const names = {
    H: { key: "h" },
    "?": { key: "?", shiftKey: true },
    Space: { key: " " },
    comma: { key: "," },
    Esc: { key: "Escape" },
    "Shift+Left": { key: "ArrowLeft", shiftKey: true },
    "Ctrl+Shift+Z": { key: "Z", metaKey: true, shiftKey: true },
    W: { key: "ц", code: "KeyW" },
    Z: { key: "z", code: "KeyW" },
  };
  for (const [name, event] of Object.entries(names))
    assert.equal(keyName(event, { " ": "Space", ",": "comma" }), name);
});

test("a modifier alone, a dead key and anything with Alt are left to the browser", () => {
  for (const event of [{ key: "Shift" }, { key: "Dead" }, { key: "ArrowLeft", altKey: true }, {}])
    assert.equal(keyName(event, {}), "");
});

test("a patch changes a copy, in which the rest keeps its identity", () => {
  const old = { rows: [[1], [2], [3]], goal: {} };
  const now = applyPatch(old, { rows: { 1: { 0: { "=": 5 } }, length: { "=": 2 } } });
  assert.deepEqual(
    [now.rows, old.rows],
    [
      [[1], [5]],
      [[1], [2], [3]],
    ],
  );
  assert.equal(now.goal, old.goal);
  assert.equal(now.rows[0], old.rows[0]);
  assert.equal(applyPatch(old, {}), old);
});
