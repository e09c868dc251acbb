// The stages that both mixers share. backends/program.py puts the model's constants, which are in
// capitals, before this file, and scan.wgsl or attention.wgsl after it.

@group(0) @binding(0) var<storage> weights: array<vec4f>;
@group(0) @binding(1) var<storage> records: array<Record>;
@group(0) @binding(2) var<storage> pieces: array<Piece>;
@group(0) @binding(3) var<storage, read_write> activations: array<vec4f>;

// Every size and offset counts quads: vectors of four floats. A stage is a list of independent
// jobs on one piece of a text, and a crew of threads takes them in turn. The crew is one workgroup
// or several, so the same stage serves as a step of a dispatch or as a whole one.

struct Record {
  spelling: array<u32, 4>,
  features: u32,
  hash: u32,
  matches: u32,
  length: u32,
}

// The tokens from `first` up to `stop`, of a text that has those from `start` up to `end`.
struct Piece {
  start: u32,
  end: u32,
  first: u32,
  stop: u32,
}

struct Crew {
  member: u32,
  size: u32,
}

// A part of `activations` with one row a token.
struct Rows {
  base: u32,
  stride: u32,
}

// A part of `weights` with one row an input, and the bias as its last row.
struct Linear {
  base: u32,
  inputs: u32,
  outputs: u32,
}

// What `apply` does besides multiplying.
const PLAIN = 0u;
const NORMALIZE = 1u;
const RECTIFY = 2u;
const ACCUMULATE = 4u;

// For a piece's tokens and the one on each side of it: the factor that normalizes it.
var<workgroup> norms: array<f32, PIECE_TOKENS + 2>;

fn row(rows: Rows, token: u32) -> u32 {
  return rows.base + token * rows.stride;
}

fn in_layer(linear: Linear, layer: u32) -> Linear {
  return Linear(linear.base + layer * LAYER_STRIDE, linear.inputs, linear.outputs);
}

fn byte_of(word: u32, index: u32) -> u32 {
  return (word >> (8 * index)) & 0xFF;
}

fn character(token: u32, place: u32) -> u32 {
  if place >= TOKEN_BYTES {
    return 0;
  }
  return byte_of(records[token].spelling[place / 4], place % 4);
}

// The table holds each byte's embedding already multiplied by each tap, so a window is four loads.
fn convolve(token: u32, quad: u32) -> vec4f {
  const TAPS = CONV_TABLE + vec4u(0, 1, 2, 3) * 256 * CONV_CHANNELS;
  var window = vec4u(0, 0, character(token, 0), character(token, 1));
  var pooled = vec4f();
  for (var place = 0u; place < records[token].length; place++) {
    window = vec4u(window.yzw, character(token, place + 2));
    let at = TAPS + window * CONV_CHANNELS + quad;
    pooled = max(pooled, weights[at.x] + weights[at.y] + weights[at.z] + weights[at.w]);
  }
  return pooled;
}

// A quad of what INPUT reads: the pooled spelling, two word rows, and the gazetteer's bits.
fn describe(token: u32, quad: u32) -> vec4f {
  if quad < CONV_CHANNELS {
    return convolve(token, quad);
  }
  let past = quad - CONV_CHANNELS;
  if past < 2 * WORD_WIDTH {
    let hash = (records[token].hash >> (16 * (past / WORD_WIDTH))) & 0xFFFF;
    return weights[WORDS + (hash % WORD_ROWS) * WORD_WIDTH + past % WORD_WIDTH];
  }
  let bits = vec4u(0, 1, 2, 3) + 4 * (past - 2 * WORD_WIDTH);
  return vec4f((vec4u(records[token].matches) >> bits) & vec4u(1));
}

// Puts each token's description in WIDE, and the sum of its features in STREAM.
fn embed(piece: Piece, crew: Crew) {
  const QUADS = INPUT.inputs + WIDTH;
  let count = piece.stop - piece.first;
  for (var job = crew.member; job < count * QUADS; job += crew.size) {
    let token = piece.first + job % count;
    let quad = job / count;
    if quad < INPUT.inputs {
      activations[row(WIDE, token) + quad] = describe(token, quad);
    } else {
      let channel = quad - INPUT.inputs;
      let features = (vec4u(records[token].features) >> vec4u(0, 8, 16, 24)) & vec4u(0xFF);
      let at = FEATURES + features * WIDTH + channel;
      activations[row(STREAM, token) + channel] =
        weights[at.x] + weights[at.y] + weights[at.z] + weights[at.w];
    }
  }
}

fn load_weights(at: vec4u) -> mat4x4f {
  return mat4x4f(weights[at.x], weights[at.y], weights[at.z], weights[at.w]);
}

fn load_inputs(at: vec4u) -> mat4x4f {
  return mat4x4f(activations[at.x], activations[at.y], activations[at.z], activations[at.w]);
}

// A job is four outputs of four tokens, so eight loads feed 64 multiply-adds.
fn apply(linear: Linear, source: Rows, sink: Rows, extras: u32, piece: Piece, crew: Crew) {
  let groups = (piece.stop - piece.first + 3) / 4;
  for (var job = crew.member; job < groups * linear.outputs; job += crew.size) {
    let quad = job % linear.outputs;
    let first = piece.first + 4 * (job / linear.outputs);
    let tokens = min(first + vec4u(0, 1, 2, 3), vec4u(piece.stop - 1));
    let reading = source.base + tokens * source.stride;
    let at = linear.base + quad + vec4u(0, 1, 2, 3) * linear.outputs;
    var sums = mat4x4f();
    var squares = vec4f();
    for (var input = 0u; input < linear.inputs; input++) {
      let x = load_inputs(reading + input);
      sums += load_weights(at + 4 * input * linear.outputs) * x;
      if (extras & NORMALIZE) != 0 {
        squares += vec4f(dot(x[0], x[0]), dot(x[1], x[1]), dot(x[2], x[2]), dot(x[3], x[3]));
      }
    }

    // The norm has no gain, so it can scale the outputs rather than the inputs.
    var scales = vec4f(1);
    if (extras & NORMALIZE) != 0 {
      scales = inverseSqrt(squares / f32(4 * linear.inputs) + NORM_EPSILON);
    }
    let bias = weights[at.x + 4 * linear.inputs * linear.outputs];
    for (var index = 0u; index < min(4, piece.stop - first); index++) {
      let writing = row(sink, first + index) + quad;
      var y = sums[index] * scales[index] + bias;
      if (extras & RECTIFY) != 0 {
        y = max(y, vec4f());
      }
      if (extras & ACCUMULATE) != 0 {
        y += activations[writing];
      }
      activations[writing] = y;
    }
  }
}

// Blends each normalized token of STREAM with its neighbours, into MIXED.
fn mix_locally(layer: u32, piece: Piece, crew: Crew) {
  let count = piece.stop - piece.first;
  for (var index = crew.member % THREADS; index < count + 2; index += THREADS) {
    let next = piece.first + index;
    var norm = 0.0;
    if next > piece.start && next <= piece.end {
      var squares = 0.0;
      for (var quad = 0u; quad < WIDTH; quad++) {
        let x = activations[row(STREAM, next - 1) + quad];
        squares += dot(x, x);
      }
      norm = inverseSqrt(squares / f32(4 * WIDTH) + NORM_EPSILON);
    }
    norms[index] = norm;
  }
  workgroupBarrier();

  for (var job = crew.member; job < count * WIDTH; job += crew.size) {
    let index = job / WIDTH;
    let quad = job % WIDTH;
    let token = piece.first + index;
    let taps = LOCAL + layer * LAYER_STRIDE + quad;
    let before = activations[row(STREAM, max(token, piece.start + 1) - 1) + quad];
    let here = activations[row(STREAM, token) + quad];
    let after = activations[row(STREAM, min(token + 1, piece.end - 1)) + quad];
    activations[row(MIXED, token) + quad] = before * norms[index] * weights[taps]
      + here * norms[index + 1] * weights[taps + WIDTH]
      + after * norms[index + 2] * weights[taps + 2 * WIDTH];
  }
}
