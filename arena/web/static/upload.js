// Says which bot an upload becomes, before it is sent.
"use strict";

const nameField = document.querySelector("[data-names-the-upload]");
const ownBots = [...document.querySelectorAll("#own-bots option")].map((option) => option.value);
const SAYS_NOTHING = ["bot", "main", "player", "agent", "src", "code", "archive"];

function nameFrom(filename) {
  const stem = filename.replace(/\.(py|zip|tgz|tar\.gz)$/i, "").replace(/( ?\(\d+\)| (- )?copy( \d+)?)+$/i, "");
  const name = stem.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}_.-]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "");
  if (!SAYS_NOTHING.includes(name) || ownBots.includes(name)) return name.slice(0, 40);
  return ownBots.length === 1 ? ownBots[0] : name;
}

function tell() {
  const name = nameField.value.trim().toLowerCase();
  const others = ownBots.length ? ` To replace ${ownBots.join(" or ")} instead, give that name.` : "";
  let words = "With no name here, its bot.toml or the file gives one.";
  if (ownBots.includes(name)) words = `It becomes a new version of ${name}, and replaces it if it qualifies.`;
  else if (name) words = `It becomes a new bot, ${name}.${others}`;
  document.getElementById("becomes").textContent = words;
}

if (nameField) {
  let isChosen = Boolean(nameField.value);
  nameField.addEventListener("input", () => {
    isChosen = Boolean(nameField.value);
    tell();
  });
  nameField.form.file.addEventListener("change", ({ target }) => {
    if (!isChosen && target.files.length) nameField.value = nameFrom(target.files[0].name);
    tell();
  });
  if (isChosen) tell();
}
