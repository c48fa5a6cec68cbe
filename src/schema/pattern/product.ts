import type { Automaton, State } from "./automaton.js";

export interface Condition {
  automaton: Automaton;
  /** Whether the text must match, or must not. */
  wanted: boolean;
}

/** A state of all the automata at once. */
interface Joint {
  id: number;
  accepts: boolean;
  states: State[];
  moves?: [char: string, next: Joint][];
}

/** The joint states at one length, each with a way there from the length before. */
type Layer = Map<Joint, [char: string, previous: Joint] | undefined>;

const READABLE =
  "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_./:@+!#$%&*=?^~,;<>()[]{}|'`\"\\ é\n\t";
/** Past so many states the search stops looking for the shortest text, and dives for any. */
const BREADTH = 3000;
const STEPS_PER_MOVE = 3;

/**
 * A short, readable text that meets the conditions and has a length within the bounds. Gives
 * undefined if there is none, and null if there may be one but it is longer than `longest`.
 */
export function findText(
  conditions: Condition[],
  { min, max, longest }: { min: number; max: number; longest: number },
  spend: (steps: number) => void,
): string | null | undefined {
  const alphabet = alphabetOf(conditions);
  const joints = new Map<string, Joint>();

  function jointOf(states: State[]): Joint | undefined {
    const meets = (state: State, index: number) => state.accepts === conditions[index]?.wanted;
    if (states.some((state, index) => state.settled && !meets(state, index))) return undefined;
    const key = states.map(({ id }) => id).join();
    const joint = joints.get(key) ?? { id: joints.size, accepts: states.every(meets), states };
    joints.set(key, joint);
    return joint;
  }

  function movesOf(joint: Joint): [string, Joint][] {
    if (!joint.moves) {
      spend(alphabet.length * STEPS_PER_MOVE * conditions.length);
      joint.moves = alphabet.flatMap((point) => {
        const next = jointOf(
          joint.states.map(
            (state, index) => conditions[index]?.automaton.step(state, point) ?? state,
          ),
        );
        return next ? [[String.fromCodePoint(point), next] as [string, Joint]] : [];
      });
    }
    spend(1);
    return joint.moves;
  }

  const start = jointOf(conditions.map(({ automaton }) => automaton.start));
  if (!start) return undefined;
  const layerAt = layersFrom(start, min, movesOf);

  // From the least length on, a state needs a second look only if it is reached by a shorter text.
  interface Trail {
    joint: Joint;
    length: number;
    char: string;
    previous?: Trail;
  }
  const queue: Trail[] = [...layerAt(min).keys()].map((joint) => ({
    joint,
    length: min,
    char: "",
  }));
  const shortest = new Map(queue.map(({ joint }) => [joint, min]));
  for (let head = 0; head < queue.length; ) {
    const trail = (head < BREADTH ? queue[head++] : queue.pop()) as Trail;
    if (trail.joint.accepts) {
      if (trail.length > longest) return null;
      const chars: string[] = [];
      let last = trail;
      for (; last.previous; last = last.previous) chars.push(last.char);
      for (let length = min, joint = last.joint; length > 0; length--) {
        const [char, previous] = layerAt(length).get(joint) ?? ["", joint];
        chars.push(char);
        joint = previous;
      }
      return chars.reverse().join("");
    }
    const length = trail.length + 1;
    for (const [char, joint] of length <= max ? movesOf(trail.joint) : []) {
      const known = shortest.get(joint);
      if (known !== undefined && (known <= length || max === Number.POSITIVE_INFINITY)) continue;
      shortest.set(joint, length);
      queue.push({ joint, length, char, previous: trail });
    }
  }
  return undefined;
}

/** The layers up to length `last`. They soon repeat, so a length of a million costs no more. */
function layersFrom(
  start: Joint,
  last: number,
  movesOf: (joint: Joint) => [string, Joint][],
): (length: number) => Layer {
  const layers: Layer[] = [new Map([[start, undefined]])];
  const seen = new Map<string, number>();
  let repeatsFrom: number | undefined;
  while (layers.length <= last && repeatsFrom === undefined) {
    const layer: Layer = new Map();
    for (const joint of layers.at(-1)?.keys() ?? []) {
      for (const [char, next] of movesOf(joint)) {
        if (!layer.has(next)) layer.set(next, [char, joint]);
      }
    }
    const key = Array.from(layer.keys(), ({ id }) => id)
      .sort()
      .join();
    repeatsFrom = seen.get(key);
    seen.set(key, layers.push(layer));
  }
  return (length) => {
    const from = repeatsFrom ?? 0;
    return (layers[length] ?? layers[from + ((length - from) % (layers.length - from))]) as Layer;
  };
}

/** One character, the most readable, of each class that the automata tell apart. */
function alphabetOf(conditions: Condition[]): number[] {
  const bounds = conditions.flatMap(({ automaton }) => automaton.bounds);
  const isSurrogate = (point: number) => point >= 0xd800 && point < 0xe000;
  const awkwardness = (point: number) => (isSurrogate(point) ? 2 : point < 0xa1 ? 1 : 0);
  const others = [...new Set([0, 0xe000, ...bounds])].sort(
    (a, b) => awkwardness(a) - awkwardness(b) || a - b,
  );
  const byClass = new Map<string, number>();
  for (const point of [...Array.from(READABLE, (char) => char.charCodeAt(0)), ...others]) {
    const key = conditions.map(({ automaton }) => automaton.classOf(point)).join();
    if (!byClass.has(key)) byClass.set(key, point);
  }
  return [...byClass.values()];
}
