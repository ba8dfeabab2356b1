// Fills Verdaccio's storage with a few packages.
const fs = require("node:fs");

const packages = {
  "seed-calendar": "When to sow what",
  "rain-gauge": "Reads the gauge behind the shed",
  "bed-layout": "Fits rows into raised beds",
};
const published = "2024-03-01T09:00:00.000Z";
for (const [name, description] of Object.entries(packages)) {
  const dist = { tarball: `http://127.0.0.1/${name}/-/${name}-1.2.0.tgz` };
  fs.mkdirSync(`${__dirname}/storage/${name}`, { recursive: true });
  fs.writeFileSync(`${__dirname}/storage/${name}/package.json`, JSON.stringify({
    name,
    versions: { "1.2.0": { name, description, version: "1.2.0", license: "MIT", author: { name: "Garden club" }, keywords: ["garden"], dist } },
    "dist-tags": { latest: "1.2.0" },
    time: { created: published, modified: published, "1.2.0": published },
  }));
}
fs.writeFileSync(`${__dirname}/storage/.verdaccio-db.json`, JSON.stringify({ list: Object.keys(packages), secret: "" }));
