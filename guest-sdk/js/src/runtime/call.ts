// What is known of the call from the engine that is under way.

export const call = {
  /** Another number in each call. It is 0 at the top level, which runs while the guest is built. */
  id: 0,
  /** The index of the running system, or -1. */
  system: -1,
  isParallel: false,
  /** Whether it may use the engine, which `declare`, `save` and `restore` may not. */
  hasWorld: false,
  /** What is to be handed to the engine before it returns. */
  pending: [] as (() => void)[],
};

/** Throws once the guest has been declared. */
export function whileLoading(what: string): void {
  if (call.id !== 0)
    throw new Error(
      `${what} belongs at the top level of a module, since the engine learns of it before the game starts`,
    );
}

/** Throws unless this system is the one that runs. */
export function whileRunning(system: number, what: string): void {
  if (call.system !== system) throw new Error(`${what} can be used only while the system that takes it runs`);
}
