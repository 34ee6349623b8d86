// A long run with one failure in the middle.
for (let order = 1; order <= 6000; order++) {
  if (order === 2417)
    console.log(`FAIL order ${order}: expected 1190 cents, got 1189.9999`);
  else console.log(`ok order ${order}`);
}
console.log("6000 orders checked");
process.exitCode = 1;
