// Gives each body of a file to a sprite with Phaser's own code, and prints what that makes of it. The arguments are the
// folder of the phaser package, the file, and the frames' width and height.
const fs = require('fs');
const path = require('path');

const [phaser, file, width, height] = process.argv.slice(2);
const bodyMethods = require(path.join(phaser, 'src/physics/matter-js/components/SetBody.js'));
const bodies = {};
for (const [name, shape] of Object.entries(JSON.parse(fs.readFileSync(file, 'utf8')))) {
  const sprite = {
    ...bodyMethods,
    _originComponent: true,
    _tempVec2: {x: 0, y: 0},
    displayWidth: Number(width),
    displayHeight: Number(height),
    world: {has: () => false, add: () => {}},
    setOrigin(x, y) {
      this.origin = [x * width, y * height];
    },
  };
  const {label, area, parts} = sprite.setBody(shape).body;
  bodies[name] = {label, area, origin: sprite.origin, parts: parts.length - 1};
}
console.log(JSON.stringify(bodies));
