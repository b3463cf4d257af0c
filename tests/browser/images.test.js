// The drawn card's words, the maker's art, and the pictures that are exported.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { assertAccessible } from "./support/axe.js";
import { launchChromium, part } from "./support/browser.js";
import { Keeper } from "./support/keeper.js";
import { PLAIN_CARD, declared, scriptedModel, writes } from "./support/scripted.js";

const FACE = `.card-panel ${part("card-face")}`;
const [RED, BLUE] = ["red", "blue"];

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** A PNG whose left half is red and whose right half is blue. */
async function halves({ page }, width, height) {
  const draw = (width, height) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const brush = canvas.getContext("2d");
    for (const [place, colour] of ["#f00", "#00f"].entries()) {
      brush.fillStyle = colour;
      brush.fillRect((place * width) / 2, 0, width / 2, height);
    }
    return canvas.toDataURL().split(",")[1];
  };
  return Buffer.from(await page.evaluate(draw, width, height), "base64");
}

/** A PNG's size, and what it has at each of some points. */
function inspect({ page }, bytes, ...points) {
  const read = async (base64, points) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]));
    const brush = new OffscreenCanvas(image.width, image.height).getContext("2d");
    brush.drawImage(image, 0, 0);
    const name = ([red, , blue, alpha]) =>
      alpha === 0 ? "clear" : red > 240 && blue < 15 ? "red" : blue > 240 && red < 15 ? "blue" : "drawn";
    return [image.width, image.height, ...points.map(([x, y]) => name(brush.getImageData(x, y, 1, 1).data))];
  };
  return page.evaluate(read, bytes.toString("base64"), points);
}

/** The part of the image that the face shows, in its pixels: left, top, width and height. */
const shown = ({ page }) =>
  page.$eval(`${FACE} image`, (it) => it.parentNode.getAttribute("viewBox").split(" ").map((n) => Math.round(n / 100)));

async function chooseArt(keeper, name, bytes) {
  const paths = await keeper.files({ [name]: bytes });
  const [chooser] = await Promise.all([keeper.page.waitForFileChooser(), keeper.visit.click("art-choose")]);
  await chooser.accept(paths);
}

test("keywords are bold, lines stay apart, and a name breaks only between words", async (t) => {
  const { visit, page } = await Keeper.during(t, browser);
  const write = async (field, text) => {
    await visit.fill({ [field]: "" });
    await page.keyboard.sendCharacter(text);
  };
  const lines = (block) =>
    page.$$eval(`${FACE} g[font-family]`, (all, block) => [...all[block].children].map((it) => it.textContent.trim()), block);
  const bold = () =>
    page.$$eval(`${FACE} g[font-family]`, (all) => [...all[1].querySelectorAll("[font-weight]")].map((it) => it.textContent.trim()));

  for (const [text, wanted] of [
    ["Taunt\nRush\nLifesteal", ["Taunt", "Rush", "Lifesteal"]],
    ["taunt\nrush", ["taunt", "rush"]],
    ["<b>Flying</b><br>Draw 2.", ["Flying", "Draw 2."]],
    ["[x]<b>Rush</b>\nGain 2\nArmor.", ["Rush", "Gain 2 Armor."]],
    ["Deal $3\ndamage.", ["Deal 3 damage."]],
  ]) {
    await write("text", text);
    assert.deepEqual(await lines(1), wanted);
  }
  for (const [text, wanted] of [
    ["Manathirst (5): Adapt it.", ["Manathirst", "Adapt"]],
    ["Your Battlecries and a Charger", ["Battlecries"]],
    ["Soulbound: Give it <b>Wings</b> now.", ["Soulbound:", "Wings"]],
    ["Can't attack. Divine Shield", ["Divine Shield"]],
  ]) {
    await write("text", text);
    assert.deepEqual(await bold(), wanted);
  }
  const name = ["Donaudampfschifffahrtsgesellschaft", "Kapitänsmützenabzeichenhersteller"];
  await write("name", name.join(" "));
  assert.deepEqual(await lines(0), name);
});

test("art", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const image = await halves(keeper, 3000, 1500);
  const middle = async () => {
    const { x, y, width, height } = await (await visit.find("art-stage")).boundingBox();
    return { x: x + width / 2, y: y + height / 2, width };
  };

  await t.test("is chosen, scaled down, centred, and exported as it is shown", async () => {
    await chooseArt(keeper, "halves.png", image);
    await page.waitForSelector(`${FACE} image`);
    assert.deepEqual(await shown(keeper), [360, 0, 1188, 954]);
    const { bytes } = await keeper.export("png");
    assert.deepEqual(await inspect(keeper, bytes, [300, 400], [600, 400], [0, 1259]), [900, 1260, RED, BLUE, "clear"]);
    await assertAccessible(page);
  });

  await t.test("is moved by mouse and keys, but never off its window", async () => {
    const { x, y, width } = await middle();
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - width / 4, y + 30);
    const [left, top] = await shown(keeper);
    assert.ok(Math.abs(left - (360 + 1188 / 4)) < 8 && top === 0, `${left}, ${top}`);
    await page.mouse.move(x + 3 * width, y);
    await page.mouse.up();
    assert.deepEqual(await shown(keeper), [0, 0, 1188, 954]);

    for (const key of ["+", "ArrowUp"]) await page.keyboard.press(key);
    assert.deepEqual(await shown(keeper), [54, 78, 1080, 867]);
    const { bytes } = await keeper.export("png");
    assert.deepEqual(await inspect(keeper, bytes, [600, 400]), [900, 1260, RED]);
  });

  await t.test("is zoomed by a pinch and by the slider", async () => {
    const { x, y } = await middle();
    const session = await page.createCDPSession();
    const touch = (type, ...gaps) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: gaps.map((gap, id) => ({ x: x + gap, y, id })) });
    await touch("touchStart", -20, 20);
    await touch("touchMove", -40, 40);
    await touch("touchEnd");
    await keeper.sees("art-zoom", /^220$/);
    await page.focus(part("art-zoom"));
    await page.keyboard.press("End");
    assert.equal((await shown(keeper))[2], 1188 / 4);
  });

  await t.test("outlasts files that are refused, each with its cause", async () => {
    const before = await shown(keeper);
    await chooseArt(keeper, "huge.png", Buffer.alloc(21 << 20));
    await keeper.sees("art-problem", /^huge\.png was not taken: it has 21 MB, and the limit is 20 MB/);
    await keeper.drop(await keeper.files({ "words.jpg": "only words" }));
    await keeper.sees("art-problem", /^words\.jpg was not taken: it is not an image/);
    assert.deepEqual(await shown(keeper), before);
  });

  await t.test("comes back after Remove and after another is pasted", async () => {
    const before = await shown(keeper);
    await page.click(part("art-remove"), { count: 2 });
    await page.waitForSelector(`${FACE} image`, { hidden: true });
    await visit.click("art-undo");
    assert.deepEqual(await shown(keeper), before);

    await keeper.allowClipboard();
    await page.evaluate(async (bytes) => {
      const blob = new Blob([new Uint8Array(bytes)], { type: "image/png" });
      await navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
    }, [...(await halves(keeper, 264, 212))]);
    await page.keyboard.press("v", { commands: ["Paste"], text: "" });
    await keeper.sees("art-zoom", /^100$/);
    assert.deepEqual(await shown(keeper), [0, 0, 264, 212]);
    await visit.click("art-undo");
    assert.deepEqual(await shown(keeper), before);
  });

  await t.test("keeps only the pixels of an SVG", async () => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="264" height="212"><script>top.ran = 1</script>
      <rect width="264" height="212" fill="#00f"/></svg>`;
    await keeper.drop(await keeper.files({ "drawing.svg": svg }));
    await keeper.sees("art-zoom", /^100$/);
    assert.match(await page.$eval(`${FACE} image`, (it) => it.getAttribute("href")), /^data:image\/webp;base64,/);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });
});

test("each of a program's tokens is drawn once beside its card", async (t) => {
  const cinder = 'Summon(2, Token(1, 1, "Cinder", Taunt))';
  const program = declared(`Battlecry(${cinder}), Deathrattle(${cinder}, Equip(WeaponToken(2, 2, "Poker")))`);
  const keeper = await Keeper.during(t, browser, { overrides: scriptedModel(writes(program)) });
  const text = "Battlecry: Summon two 1/1 Cinders with Taunt. Deathrattle: Summon two 1/1 Cinders with Taunt and equip a 2/2 Poker.";
  await keeper.visit.fill({ ...PLAIN_CARD, text });
  await keeper.visit.generate();
  const { bytes } = await keeper.export("png");
  const found = await inspect(keeper, bytes, [1240, 630], [1910, 630], [1240, 50]);
  assert.deepEqual(found, [900 + 2 * 675, 1260, "drawn", "drawn", "clear"]);
});

test("a set makes one sheet, and art in its file is taken only if it is plain pixels", async (t) => {
  const keeper = await Keeper.during(t, browser);
  const { visit, page } = keeper;
  const pixels = `data:image/png;base64,${(await halves(keeper, 264, 212)).toString("base64")}`;
  const images = [pixels, `${pixels}' onload='top.ran=1`, "data:image/svg+xml;base64,PHN2Zy8+", `${visit.site.url}art.png`];
  const card = (image, index) => {
    const art = { image, width: 264, height: 212, x: 0.5, y: 0.5, zoom: 1 };
    return JSON.stringify({ ...PLAIN_CARD, name: `Warden ${index}`, type: "Minion", set: "Moss", art, version: 1 });
  };
  await keeper.drop(await keeper.files({ "moss.json": `[\n${images.map(card).join(",\n")}\n]\n` }));
  await keeper.holds(4);
  await page.waitForSelector("::-p-text(not a WebP)");
  await keeper.closeDialog();
  await keeper.list("set:Moss");
  const { bytes } = await keeper.export("contact", "export-cards");
  const [width, , ...found] = await inspect(keeper, bytes, ...[0, 1, 2, 3].map((place) => [210 + place * 474, 330]));
  assert.deepEqual([width, found.sort()], [1992, ["drawn", "drawn", "drawn", RED]]);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.ok(!visit.requests.some((url) => url.endsWith("art.png")));
});
