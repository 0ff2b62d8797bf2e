// Hands a file of bodies to Phaser's own reader, and prints the area, centre and parts that Matter makes of each.
// The arguments are the folder of the phaser package and the file.
const fs = require('fs');
const path = require('path');

const [phaser, file] = process.argv.slice(2);
const parser = require(path.join(phaser, 'src/physics/matter-js/PhysicsEditorParser.js'));
const bodies = {};
for (const [name, shape] of Object.entries(JSON.parse(fs.readFileSync(file, 'utf8')))) {
  const body = parser.parseBody(0, 0, shape);
  bodies[name] = {type: shape.type, label: body.label, area: body.area, centre: body.centerOffset, parts: body.parts.length - 1};
}
console.log(JSON.stringify(bodies));
