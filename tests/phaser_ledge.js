// Makes the body "ledge" static as the manual advises, with Phaser's own code, and drops a ball on it. The arguments are
// the folder of the phaser package, and the file.
const fs = require('fs');
const path = require('path');

const [phaser, file] = process.argv.slice(2);
const fromPhaser = (name) => require(path.join(phaser, 'src/physics/matter-js', name));
const {Bodies, Body, Composite, Engine} = fromPhaser('CustomMain.js');

function fastestRise(ledge) {
  const engine = Engine.create();
  const ball = Bodies.circle(0, 0, 16, {restitution: 0.9});
  Body.setPosition(ledge, {x: 0, y: 100});
  Composite.add(engine.world, [ledge, ball]);
  let fastest = 0;
  for (let step = 0; step < 60; ++step) {
    Engine.update(engine, 1000 / 60);
    fastest = Math.max(fastest, -ball.velocity.y);
  }
  return fastest;
}

const sprite = {
  ...fromPhaser('components/SetBody.js'),
  ...fromPhaser('components/Static.js'),
  _tempVec2: {x: 0, y: 0},
  world: {has: () => false, add: () => {}},
};
const {body} = sprite.setBody(JSON.parse(fs.readFileSync(file, 'utf8')).ledge).setStatic(true);
console.log(JSON.stringify({
  rebound: fastestRise(body),
  reboundFromRectangle: fastestRise(Bodies.rectangle(0, 0, 16, 4, {isStatic: true})),
  ledge: {inverseMass: body.inverseMass, y: body.position.y},
}));
