// Mirrors a folder of Python's file system, which is only memory, in IndexedDB.
//
// Files are stored in blocks, and a save writes those that changed, in one transaction. So a move
// costs the same in any size of campaign, and what is stored is always the folder as some save saw it.

import { named } from "./site.js";

const BLOCK = 16_384;
const STORES = ["owner", "sizes", "blocks"];
const REBUILT = /-shm$/; // SQLite makes these again from its log

export class TakenOver extends Error {}

export class Storage {
  #files; // Emscripten's FS
  #folder;
  #database;
  #owner = crypto.randomUUID();
  #stored = new Map(); // by path: the inode and size at the last save
  #written = new Map(); // by inode: the blocks written since

  constructor(files, folder) {
    this.#files = files;
    this.#folder = folder;
  }

  // Fills the folder. From then on, whoever loaded it before can save no more.
  async load() {
    const claim = await this.#transaction();
    claim.owner.put(this.#owner, "owner");
    await claim.done;
    const { sizes, blocks } = await this.#transaction();
    this.#files.mkdirTree(this.#folder);
    for (const { path, size } of await result(sizes.getAll())) {
      const data = new Uint8Array(size);
      for (const { at, bytes } of await result(blocks.getAll(blocksFrom(path, 0)))) {
        data.set(bytes.subarray(0, size - at), at);
      }
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#files.writeFile(path, data, { canOwn: true });
    }
    this.#stored = this.#survey(this.#folder);
    this.#noteWrites();
  }

  // Returns once the folder is on the disk as it is now. If it throws, it can be called again.
  async save() {
    const { owner, sizes, blocks, done } = await this.#transaction();
    const lastOwner = await result(owner.get("owner"));
    if (lastOwner === undefined) {
      // The storage has been cleared, and all that is left is in memory.
      owner.put(this.#owner, "owner");
      this.#stored = new Map();
    } else if (lastOwner !== this.#owner) {
      throw new TakenOver();
    }
    const now = this.#survey(this.#folder);
    const written = this.#written;
    this.#written = new Map();
    for (const path of this.#stored.keys()) {
      if (now.has(path)) continue;
      sizes.delete(path);
      blocks.delete(blocksFrom(path, 0));
    }
    for (const [path, { inode, size }] of now) {
      const before = this.#stored.get(path);
      const changed = before?.inode === inode ? (written.get(inode) ?? []) : blocksOf(0, size);
      if (size !== before?.size) sizes.put({ path, size }, path);
      if (size < before?.size) blocks.delete(blocksFrom(path, size));
      for (const block of this.#read(path, changed)) blocks.put(block, [path, block.at]);
    }
    try {
      await done;
      this.#stored = now;
    } catch (error) {
      for (const [inode, starts] of written) this.#note(inode, starts);
      throw error;
    }
  }

  async #transaction() {
    this.#database ??= await openDatabase();
    let transaction;
    try {
      transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
    } catch (error) {
      this.#database = null; // Safari closes the connection of a tab that has slept
      throw error;
    }
    const [owner, sizes, blocks] = STORES.map((name) => transaction.objectStore(name));
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return { owner, sizes, blocks, done };
  }

  #survey(folder, found = new Map()) {
    for (const name of this.#files.readdir(folder)) {
      if (name === "." || name === ".." || REBUILT.test(name)) continue;
      const path = `${folder}/${name}`;
      const { mode, ino, size } = this.#files.stat(path);
      if (this.#files.isDir(mode)) this.#survey(path, found);
      else found.set(path, { inode: ino, size });
    }
    return found;
  }

  #read(path, starts) {
    const stream = this.#files.open(path, "r");
    const blocks = [...starts].map((at) => {
      const bytes = new Uint8Array(BLOCK);
      return { at, bytes: bytes.slice(0, this.#files.read(stream, bytes, 0, BLOCK, at)) };
    });
    this.#files.close(stream);
    return blocks.filter(({ bytes }) => bytes.length);
  }

  // Every write of Python's or SQLite's comes through `FS.write`.
  #noteWrites() {
    const write = this.#files.write;
    this.#files.write = (stream, buffer, offset, length, position, canOwn) => {
      const count = write(stream, buffer, offset, length, position, canOwn);
      const start = position ?? stream.position - count;
      this.#note(stream.node.id, blocksOf(start, start + count));
      return count;
    };
  }

  #note(inode, starts) {
    if (!this.#written.has(inode)) this.#written.set(inode, new Set());
    for (const at of starts) this.#written.get(inode).add(at);
  }
}

function openDatabase() {
  const opening = indexedDB.open(named("campaigns"), 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  return result(opening);
}

function* blocksOf(start, end) {
  for (let at = start - (start % BLOCK); at < end; at += BLOCK) yield at;
}

const blocksFrom = (path, at) => IDBKeyRange.bound([path, at], [path, Infinity]);

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
