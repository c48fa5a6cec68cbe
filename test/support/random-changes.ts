import fc from "fast-check";
import { expect } from "vitest";
import { editJson, ID, passes, SCHEMA, snapshot } from "../command/project/support.js";

const TYPES = ["string", "integer", "boolean"];

/** For each kind, the forms of `add`. A name is unique in its project, and so is what it puts on the wire. */
const FORMS = {
  setting: () => ["--side client", "--side server --required", "--required"],
  method: () => ["", "--undeclared", "--field result.total:integer:required"],
  notification: () => ["", "--side client"],
  meta: (name) =>
    ["--on tools/call --in request --required", "--on tools/call --in result", "--on Tool"].map(
      (place) => `${place} --wire com.example/${name}`,
    ),
  member: () => ["--on tools/call --in result --required", "--on Prompt"],
  error: (_name, serial) => [`--code ${4000 + serial}`],
  type: () => [""],
};

/**
 * Makes seeded changes to a blank project: `add`, `rename`, `remove`, and edits of the schema with
 * `generate`. After each, `lint` and `generate --check` must pass. Some additions are first undone,
 * which must give back the same bytes.
 */
export async function changeAtRandom(root, seed, count) {
  const choices = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: count * 10 });
  const pick = (list) => list[choices.pop() % list.length];
  /** Each has one field that its name leads to, so that edits by hand can find it in the schema. */
  const things = [];
  const log = [];
  let serial = 0;
  const newName = () => `${pick(["amber", "birch", "cedar"])}Tree${10 + serial++}`;
  const run = (line) => {
    log.push(line);
    return passes(root, ...line.split(" ").filter(Boolean));
  };
  const byHand = (label, change) => {
    log.push(`by hand: ${label}`);
    editJson(root, SCHEMA, ({ $defs }) => change($defs));
    return run("generate");
  };

  async function addUndoable(addition, removal) {
    if (pick([true, false])) {
      const before = snapshot(root);
      await run(`add ${addition}`);
      await run(`remove ${removal}`);
      expect(snapshot(root)).toEqual(before);
    }
    await run(`add ${addition}`);
  }

  async function add() {
    const [kind, name, field] = [pick(Object.keys(FORMS)), newName(), newName()];
    const flags = `${pick(FORMS[kind](name, serial))} --field ${field}:${pick(TYPES)}${pick(["", ":required"])}`;
    await addUndoable(`${kind} ${name} ${flags}`, `${kind} ${name}`);
    things.push({ kind, name, field });
  }

  const changes = [
    add,
    add,
    ({ name }) => {
      const field = `field ${newName()} --to ${name}`;
      return addUndoable(`${field} --type ${pick(TYPES)} ${pick(["", "--required"])}`, field);
    },
    async (thing) => {
      const name = newName();
      await run(`rename ${thing.kind} ${thing.name} ${name}`);
      thing.name = name;
    },
    (thing) => {
      things.splice(things.indexOf(thing), 1);
      return run(`remove ${thing.kind} ${thing.name}`);
    },
    (thing) => {
      const [old, field, type] = [thing.field, newName(), pick(TYPES)];
      thing.field = field;
      return byHand(`${old} becomes the required ${type} ${field}`, ($defs) => {
        const owner = findOwner($defs, old);
        delete owner.properties[old];
        owner.properties[field] = { type };
        owner.required = [...(owner.required ?? []).filter((each) => each !== old), field];
      });
    },
    ({ field }) =>
      byHand(`${field} becomes an array`, ($defs) => {
        findOwner($defs, field).properties[field] = { type: "array", items: { type: "string" } };
      }),
    () => {
      const [name, field] = [newName(), newName()];
      const stem = name[0].toUpperCase() + name.slice(1);
      const params = { type: "object", properties: { [field]: { type: "string" } } };
      things.push({ kind: "method", name, field });
      return byHand(`new method ${name}`, ($defs) => {
        const properties = { method: { const: `${ID}/${name}` }, params };
        $defs[`${stem}Request`] = { type: "object", properties, required: ["method"] };
        $defs[`${stem}Result`] = { type: "object" };
      });
    },
    (thing) => {
      things.splice(things.indexOf(thing), 1);
      return byHand(`${thing.name} is deleted`, ($defs) => {
        for (const [name, definition] of Object.entries($defs)) {
          if (name.toLowerCase().startsWith(thing.name.toLowerCase())) delete $defs[name];
          delete definition.properties?.[thing.name];
          definition.required &&= definition.required.filter((each) => each !== thing.name);
        }
      });
    },
  ];

  try {
    for (let step = 0; step < count; step++) {
      await (things.length < 2 ? add() : pick(changes)(pick(things)));
      await passes(root, "lint");
      await passes(root, "generate", "--check");
    }
  } catch (error) {
    error.message = `Seed ${seed}, after:\n${log.join("\n")}\n\n${error.message}`;
    throw error;
  }
}

function findOwner(value, field) {
  if (typeof value !== "object" || value === null) return undefined;
  if (value.properties?.[field]) return value;
  return Object.values(value)
    .map((each) => findOwner(each, field))
    .find(Boolean);
}
