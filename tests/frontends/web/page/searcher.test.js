import assert from "node:assert/strict";
import { test } from "node:test";
import { Searcher } from "../../../../frontends/fifteen_frontends/web/page/site/searcher-worker.js";

function startSearch(call) {
  const workers = [];
  globalThis.Worker = class {
    calls = [];
    constructor() {
      workers.push(this);
    }
    postMessage({ call }) {
      if (call) this.calls.push(call);
    }
    terminate() {}
    say(data) {
      this.onmessage?.({ data });
    }
  };
  const searcher = new Searcher({ photosInUse() {}, onLetter() {} });
  searcher.post({ toJs: () => call });
  workers[0].say({ isReady: true });
  return { searcher, workers };
}

test("a cancelled search's answer is never taken for the next one's", () => {
  const { searcher, workers } = startSearch("first");
  workers[0].say({ message: "before the restart" });
  searcher.restart();
  searcher.post({ toJs: () => "second" });
  workers[0].say({ message: "after the restart" });
  workers[1].say({ isReady: true });
  workers[1].say({ message: "the second answer" });
  assert.deepEqual(workers[1].calls, ["second"]);
  assert.deepEqual(
    searcher.letters.map((letter) => letter.message),
    ["the second answer"],
  );
});

test("a call that a spent worker had not finished goes to the next worker", () => {
  const { searcher, workers } = startSearch("first");
  searcher.post({ toJs: () => "second" });
  workers[0].say({ isFinished: true, isSpent: true });
  workers[1].say({ isReady: true });
  assert.deepEqual(workers[1].calls, ["second"]);
});
