// What a page and its worker tell each other.

export interface RemoteFile {
  name: string;
  url: string;
  /** Known for the files of the release, and not for a model given by URL. */
  size?: number;
  sha256?: string;
}

export type Role = "worker" | "pyodide" | "interpreter" | "library" | "numpy" | "wheel" | "model";
export type Files = Record<Role, RemoteFile>;

export interface Setup {
  backend: string;
  files: Files;
}

/** What the indices in the columns stand for. */
export type Names = Record<"outcomes" | "labels" | "fields" | "countries", string[]>;

export type Request =
  | { type: "open"; id: number; setup: Setup; cache: RequestCache }
  | { type: "parse"; id: number; texts: string; country: string; assumeAddress: boolean };

export interface Answer {
  type: "answer";
  id: number;
  backend: "webgpu" | "cpu";
  /** The names, as JSON, for `open`; the columns for `parse`. */
  value: string | Float64Array;
  /** For the benchmark: milliseconds by stage, and the size of Python's memory. */
  stages: Record<string, number>;
  memory: number;
}

export type Reply =
  | { type: "hello"; lock?: string }
  | { type: "progress"; stage: "download" | "start"; loaded: number; total: number }
  | Answer
  /** The GPU is lost, and the CPU takes over. */
  | { type: "fallback" }
  /** With no `id`, the worker is of no further use. */
  | { type: "failure"; id?: number; name: string; message: string };
