/**
 * What was typed, kept in the link and in the browser's storage.
 *
 * A link is `#numbers/solve?numbers=3+3+8+8&targets=24`. It holds every field of its view that is
 * not empty, so it means the same to whoever opens it. Storage holds the fields of all views.
 */

export type Fields = Record<string, string>;

export interface Page {
  /** Such as `numbers/solve`. */
  path: string;
  /** Pages with the same name here share their fields. */
  form: string;
  /** The example that it opens on, which has every field. */
  example: Fields;
}

const KEY = "puzzles";
/** Browsers refuse to change the address more than about ten times a second. */
const MS_BETWEEN_LINKS = 150;
/** A longer puzzle stays out of the link, which browsers would cut or refuse. */
const LONGEST_QUERY = 60_000;

export class Store<P extends Page> {
  page: P;
  private forms: Record<string, Partial<Fields> | undefined> = {};
  private linkTimer: ReturnType<typeof setTimeout> | undefined;
  /** The address bar's link, as it was last read or written. */
  private known = "";

  constructor(
    private readonly pages: [P, ...P[]],
    private readonly onChange: () => void,
  ) {
    const saved = load();
    this.page = pages[0];
    this.forms = saved.forms;
    // The link lags behind the typing. If it is the one that was written last, storage is newer.
    this.follow(location.hash, location.hash !== saved.link);
    addEventListener("hashchange", () => {
      this.follow(location.hash, true);
      this.changed();
    });
  }

  /** Storage may hold anything, so only the known fields are taken, and only strings. */
  get fields(): Fields {
    const saved = this.forms[this.page.form];
    const entries = Object.entries(this.page.example).map(([name, example]) => {
      const value: unknown = saved?.[name];
      return [name, typeof value === "string" ? value : example];
    });
    return Object.fromEntries(entries) as Fields;
  }

  /** The link to this page with its fields, unless they are too long for one. */
  get link(): string | undefined {
    const filled = Object.entries(this.fields).filter(([, value]) => value !== "");
    const query = new URLSearchParams(filled).toString();
    return query.length > LONGEST_QUERY ? undefined : `#${this.page.path}?${query}`;
  }

  update = (changes: Partial<Fields>): void => {
    this.forms[this.page.form] = { ...this.fields, ...changes };
    this.changed();
  };

  /** Like `update`, for a change that throws work away. The browser's Back button undoes it. */
  replace = (changes: Partial<Fields>): void => {
    this.writeLink("replaceState");
    this.update(changes);
    this.writeLink("pushState");
  };

  private writeLink(method: "pushState" | "replaceState"): void {
    clearTimeout(this.linkTimer);
    this.linkTimer = undefined;
    // After Back, the address changes before its event comes, and must not be written over.
    if (location.hash !== this.known) return;
    history[method](null, "", this.address);
    this.known = location.hash;
    this.save();
  }

  private get address(): string {
    return this.link ?? `#${this.page.path}`;
  }

  private follow(hash: string, takeFields: boolean): void {
    this.known = hash;
    const [, path, query] = /^#([^?]*)(?:\?(.*))?$/s.exec(hash) ?? [];
    const page = this.pages.find((page) => page.path === path);
    this.page = page ?? this.pages[0];
    if (page && takeFields && query !== undefined) {
      const given = new URLSearchParams(query);
      const names = Object.keys(page.example);
      this.forms[page.form] = Object.fromEntries(
        names.map((name) => [name, given.get(name) ?? ""]),
      );
    }
  }

  private changed(): void {
    this.onChange();
    this.save();
    this.linkTimer ??= setTimeout(() => this.writeLink("replaceState"), MS_BETWEEN_LINKS);
  }

  private save(): void {
    try {
      localStorage.setItem(KEY, JSON.stringify({ link: location.hash, forms: this.forms }));
    } catch {
      // Storage is full or turned off, and the link has to do.
      forget();
    }
  }
}

function load(): { link?: string; forms: Record<string, Fields> } {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "") as ReturnType<typeof load>;
    return { ...saved, forms: { ...saved.forms } };
  } catch {
    return { forms: {} };
  }
}

/** What is stored is now older than the link, and must not win over it after a reload. */
function forget(): void {
  try {
    localStorage.removeItem(KEY);
  } catch {
    // Then nothing is stored.
  }
}
