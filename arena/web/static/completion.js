// Completes the SDK's names. What a variable holds is guessed from its name and from its loop.
import { syntaxTree } from "./codemirror.js";

const CHAIN = /(?:\w+(?:\([^()]*\)|\[[^[\]]*\])*\.)*\w*/;
const NO_CODE = ["Comment", "String", "FormatString"];

export function sdkCompletion(names) {
  const classes = Object.keys(names).filter((name) => !names[name].signature);
  const classIn = (signature) => signature?.split("->").at(-1).match(/\w+/g)?.find((word) => classes.includes(word));
  const memberOf = (kind, name) => names[kind]?.members.find((member) => member.name === name);

  function classOfVariable(name, source) {
    if (classes.includes(name)) return name;
    if (name === "self") return "Bot";
    const declared = source.match(new RegExp(`\\b${name}: *(\\w+)`))?.[1];
    if (classes.includes(declared)) return declared;
    const taken = source.match(new RegExp(`\\b${name} (?:in|=) turn\\.(\\w+)`))?.[1];
    return classIn(memberOf("Turn", taken)?.signature) ?? classes.find((kind) => name.endsWith(kind.toLowerCase()));
  }

  const option = (member) => ({
    label: member.name,
    detail: member.signature,
    info: member.about || undefined,
    type: member.signature.startsWith("(") ? "function" : member.signature ? "property" : "class",
  });

  return (context) => {
    const chain = context.matchBefore(CHAIN);
    if (NO_CODE.includes(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    if (!chain?.text && !context.explicit) return null;
    const words = (chain?.text ?? "").replace(/\([^()]*\)|\[[^[\]]*\]/g, "").split(".");
    const found = { from: context.pos - words.pop().length, validFor: /^\w*$/ };
    if (!words.length) return { ...found, options: Object.values(names).map(option) };
    const [first, ...rest] = words;
    let kind = classOfVariable(first, context.state.doc.toString());
    for (const word of rest) {
      if (!names[kind]?.constants.includes(word)) kind = classIn(memberOf(kind, word)?.signature);
    }
    if (!kind) return null;
    const constants = words.at(-1) === kind ? names[kind].constants.map((label) => ({ label, type: "constant" })) : [];
    return { ...found, options: [...constants, ...names[kind].members.map(option)] };
  };
}
