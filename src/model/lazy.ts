/** Something that is made on first use, and made anew if that failed or it has been forgotten. */
export class Lazy<T> {
  /** Undefined until it is asked for. */
  started: Promise<T> | undefined;

  constructor(private readonly make: () => Promise<T>) {}

  get(): Promise<T> {
    this.started ??= this.make().catch((error: unknown) => {
      this.forget();
      throw error;
    });
    return this.started;
  }

  /** Undefined if it was never made. A failure has been reported to whoever asked for it. */
  async ifMade(): Promise<T | undefined> {
    return this.started?.catch(() => undefined);
  }

  forget(): void {
    this.started = undefined;
  }
}
