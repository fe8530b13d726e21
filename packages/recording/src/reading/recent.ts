/** Keeps what was loaded most recently, up to a total weight. Callers that ask at once share one load. */
export class Recent<Key, Value> {
  private readonly entries = new Map<Key, Promise<Value>>();
  private weight = 0;

  constructor(
    private readonly capacity: number,
    private readonly weigh: (key: Key) => number,
    private readonly load: (key: Key) => Promise<Value>,
  ) {}

  get(key: Key): Promise<Value> {
    const entry = this.entries.get(key) ?? this.start(key);
    this.drop(key);
    for (const oldest of this.entries.keys()) {
      if (this.weight + this.weigh(key) <= this.capacity) break;
      this.drop(oldest);
    }
    this.entries.set(key, entry);
    this.weight += this.weigh(key);
    return entry;
  }

  /** A load that fails is forgotten, so that asking again tries again. */
  private start(key: Key): Promise<Value> {
    const entry = this.load(key);
    entry.catch(() => this.drop(key));
    return entry;
  }

  private drop(key: Key): void {
    if (this.entries.delete(key)) this.weight -= this.weigh(key);
  }
}
