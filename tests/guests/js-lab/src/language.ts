// What QuickJS lacks, and the SDK makes up for.

import { assets, Color, Entity, Position2D, spawn, time, vec2 } from "caffeine";
import { same, throws } from "./check";
import settings from "./settings.json";
import { type Cases, Wild } from "./types";

function recurse(depth: number): number {
  return depth === 0 ? 0 : recurse(depth - 1) + 1;
}

async function* countdown(): AsyncGenerator<number> {
  yield 2;
  yield await Promise.resolve(1);
}

export const cases: Cases = {
  printing() {
    const loop: Record<string, unknown> = { "a b": [1n, -0, null] };
    loop["self"] = loop;
    console.log(
      "%s has %d%%",
      "Ann",
      5,
      loop,
      new Map([["k", new Set([vec2(1, 2)])]]),
      Position2D({ x: 1 }),
      Color.RED,
    );
    console.warn("lone \ud800", undefined, new Uint8Array(2), recurse);
    console.group("group");
    console.count();
    console.table([{ name: "a" }, { size: 10 }]);
    console.groupEnd();
    console.time("scope");
    console.timeEnd("scope");
    console.assert(true, "unseen");
    console.error(new RangeError("shown"));
  },
  *promises() {
    const order: unknown[] = [];
    const gate = Promise.withResolvers<string>();
    void (async () => {
      order.push("first");
      for await (const number of countdown()) order.push(number);
      order.push(
        await Promise.all([1, Promise.resolve(2)]),
        await Promise.any([Promise.reject(new Error("no")), 3]),
        await Promise.race([gate.promise, 4]),
      );
      order.push(
        (await Promise.allSettled([Promise.reject(new Error("no"))]))[0].status,
        (await import("./settings.json")).default.lives,
      );
      await Promise.reject(new Error("caught"))
        .finally(() => order.push("finally"))
        .catch((error: Error) => order.push(error.message));
      order.push(await gate.promise);
    })();
    queueMicrotask(() => order.push("microtask"));
    order.push("second");
    yield;
    same(order, ["first", "second", "microtask", 2, 1, [1, 2], 3, 4, "rejected", 3, "finally", "caught"]);
    gate.resolve("a tick later");
    yield;
    same(order.at(-1), "a tick later");
  },
  *clocks() {
    for (let tick = 0; tick < 30; tick++) yield;
    same(
      [time().tick, Date.now(), new Date().getTime(), performance.now(), new Date(5) instanceof Date],
      [30, 500, 500, 500, true],
    );
  },
  texts() {
    const bytes = new TextEncoder().encode("aé€😀");
    same([...bytes], [97, 195, 169, 226, 130, 172, 240, 159, 152, 128]);
    const decoder = new TextDecoder();
    same([...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join(""), "aé€😀");
    same(
      new TextDecoder().decode(Uint8Array.of(239, 187, 191, 226, 130, 65, 255, 237, 160, 128)),
      "\ufffdA\ufffd\ufffd\ufffd\ufffd",
    );
    same(decoder.decode(new TextEncoder().encode("é".repeat(70_000))).length, 70_000);
    same(new TextEncoder().encodeInto("aé€", new Uint8Array(5)), { read: 2, written: 3 });
    throws(() => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(255)), "not text in UTF-8");
    same(assets.readJson("data/loose.json"), { url: "http://x/*y*/", list: [1, ",]"] });
    same(settings.lives, 3);
  },
  clones() {
    const shared = { at: vec2(1, 2), when: new Date(3), bytes: Uint16Array.of(4) };
    const original = { list: [shared, shared], map: new Map([[shared, new Set([shared])]]) };
    const copy = structuredClone(original);
    same(copy, original);
    same([copy.list[0] === copy.list[1], copy.list[0] === shared, copy.map.has(copy.list[0]!)], [true, false, true]);
    throws(() => structuredClone([recurse]), "DataCloneError");
  },
  *ids({ samples }) {
    const entity = spawn(Position2D);
    const names = new Map([
      [spawn(Position2D), "other"],
      [entity, "ours"],
    ]);
    spawn(Position2D).setParent(entity);
    yield;
    same([names.get(entity.children()[0]!.parent()!), Boolean(Entity.NONE), samples.isEmpty()], ["ours", false, true]);
    same(assets.load("data/loose.json") === assets.load("data/loose.json"), true);
  },
  deep: () => same(recurse(400), 400),
  endless: () => recurse(-1),
  text() {
    throw "just words";
  },
  parallel: () => spawn(Wild),
};
