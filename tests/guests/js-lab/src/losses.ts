// A change is kept, or else it throws.

import { Position2D, spawn, vec2, type Vec2 } from "caffeine";
import { same, throws } from "./check";
import { type Cases, Points, Purse, Sample, Score, Slot } from "./types";

export const cases: Cases = {
  *losses({ samples, viewed }) {
    const entity = spawn(Sample, Position2D);
    yield;
    throws(() => viewed.forEach((_, sample) => sample.timer.advance(0.5)), "read-only");
    throws(() => viewed.forEach((_, sample) => sample.slots.push(Slot())), "not extensible");
    throws(() => viewed.forEach((_, sample) => (sample.grid[0]![0] = 1)), "read-only");
    throws(() => viewed.forEach((_, sample) => ++sample.int), "read-only");
    throws(() => Object.assign(samples.first()![1], { lines: 1 }), "not extensible");

    const [mine, kept]: [Vec2, Vec2[]] = [vec2(1, 2), []];
    samples.forEach((_, sample) => kept.push(sample.flat));
    for (const [, sample] of samples) kept.push(sample.flat);
    kept.push(samples.first()![1].flat);
    let last: Sample | undefined;
    for (const [, sample] of samples) (last = sample).flat = mine;
    entity.update(Sample, (sample) => kept.push(sample.flat));
    for (const vector of [...kept, last!.flat]) throws(() => (vector.x = 9), "read-only");
    mine.x = 7;

    entity.update(Sample, (outer) => {
      entity.update(Sample, (inner) => inner.int++);
      outer.byte++;
    });
    const { flat, int, byte } = entity.get(Sample)!;
    same([flat, int, byte], [vec2(1, 2), 1, 1]);
    throws(() => entity.update(Sample, (a) => a.int++ && entity.update(Sample, (b) => b.int++)), "`Sample.int`");
  },
  *resources({ purse }) {
    const { place } = purse;
    purse.coins++;
    Purse.update((it) => (it.coins += 5));
    Purse.set({ ...Purse.get(), slots: [{ count: 3 }] });
    place.x = purse.coins;
    purse.slots[0]!.count++;
    Score.update((outer) => {
      Score.update((inner) => inner.best.count++);
      Points.set({ points: 4 });
      outer.best.count++;
    });
    yield;
    same(Purse.get(), Purse({ coins: 6, place: vec2(6, 0), slots: [{ count: 4 }] }));
    same(Score.get(), Score({ points: 4, best: { count: 3 } }));
    throws(() => (place.x = 1), "read-only");
    throws(() => Score.update((score) => Points.set({ points: ++score.points + 1 })), "`Score.points`");
  },
};
