"use strict";
const frames = document.querySelectorAll(".frame");
const last = frames.length - 1;
const control = (id) => document.getElementById(id);
let current = last;

function go(to) {
  frames[current].hidden = true;
  current = Math.min(Math.max(to, 0), last);
  frames[current].hidden = false;
  control("position").value = current;
  control("first").disabled = control("back").disabled = current === 0;
  control("forward").disabled = control("last").disabled = current === last;
}

const steps = {
  first: () => go(0),
  back: () => go(current - 1),
  forward: () => go(current + 1),
  last: () => go(last),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

for (const [id, step] of Object.entries(steps)) control(id).addEventListener("click", step);
control("position").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  if (event.key in keys && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    steps[keys[event.key]]();
  }
});
document.querySelector("nav").hidden = false;
go(last);
