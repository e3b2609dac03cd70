// The catalogue's page of one model.

/**
 * Its files are named from the page's folder.
 * @typedef {object} CataloguePicture
 * @property {string} label
 * @property {string} still
 * @property {string} [film]
 * @property {number} [seconds]
 */

/**
 * @typedef {object} CatalogueSizes
 * @property {number[]} extent Of a canvas in pixels, or of a 3D model in its units.
 * @property {{width: number, height: number, bytes: number}[]} textures
 * @property {number} drawables
 * @property {number} vertices
 * @property {number} triangles
 * @property {number} parameters
 */

/**
 * @typedef {object} CatalogueModel
 * @property {string} title
 * @property {string} key
 * @property {string} home A URL.
 * @property {string} family
 * @property {number} aspect
 * @property {CataloguePicture} main
 * @property {CataloguePicture[]} portraits
 * @property {CataloguePicture[]} expressions
 * @property {CataloguePicture[]} motions
 * @property {CatalogueSizes} sizes
 */

/** @param {CataloguePicture} picture */
function tileOf({label, still, film}) {
    return new Tile(label, pictureUrl(still), film && pictureUrl(film));
}

/** @param {CataloguePicture} picture */
function makeExhibit(picture) {
    const tile = tileOf(picture);
    const made = make("figure", "", tile.element, make("figcaption", "", make("span", "", picture.label),
        !!picture.seconds && make("span", "faint", `${picture.seconds.toFixed(1)} s`)));
    if (picture.film) {
        made.tabIndex = 0;
        tile.playsWith(made);
    }
    return made;
}

/**
 * @param {string} heading
 * @param {CataloguePicture[]} pictures
 */
function makeGallery(heading, pictures) {
    return pictures.length > 0 && make("section", "gallery",
        make("h2", "", heading, make("span", "faint", figure(pictures.length))),
        make("div", "grid", ...pictures.map(makeExhibit)));
}

/** @param {CatalogueSizes["textures"]} textures */
function wordTextureSizes(textures) {
    const shapes = [...textures].sort((a, b) => b.bytes - a.bytes).map((one) => `${one.width} × ${one.height}`);
    return [...new Set(shapes)].map((shape) => {
        const count = shapes.filter((one) => one === shape).length;
        return count > 1 ? `${count} of ${shape}` : shape;
    }).join(", ");
}

/** @param {CatalogueModel} model */
function makeModelFacts({family, sizes}) {
    const isFlat = sizes.extent.length === 2;
    const extent = sizes.extent.map((side) => (isFlat ? side : Number(Number(side).toPrecision(3)))).join(" × ");
    const mebibytes = sizes.textures.reduce((sum, texture) => sum + texture.bytes, 0) / 2 ** 20;
    return makeFacts([
        ["Family", family],
        [isFlat ? "Canvas" : "Size", sizes.extent.some(Boolean) && `${extent} ${isFlat ? "pixels" : "units"}`],
        ["Textures", wordTextureSizes(sizes.textures)],
        ["Texture memory", mebibytes > 0 && `${figure(Number(mebibytes.toPrecision(2)))} MiB`],
        ["Drawables", figure(sizes.drawables)],
        ["Vertices", sizes.vertices > 0 && figure(sizes.vertices)],
        ["Triangles", sizes.triangles > 0 && figure(sizes.triangles)],
        ["Parameters", sizes.parameters > 0 && figure(sizes.parameters)],
    ]);
}

/** @param {CatalogueModel} model */
function showCatalogueModel(model) {
    document.title = printable(model.title);
    part("home").setAttribute("href", model.home);
    part("home").hidden = false;
    const main = tileOf(model.main);
    if (model.main.film) {
        main.element.tabIndex = 0;
        main.playsWith(main.element);
    }
    fill(part("content"),
        make("div", "profile", main.element, make("div", "",
            make("h1", "", model.title), make("p", "faint", model.key), makeModelFacts(model),
            make("div", "grid", ...model.portraits.map(makeExhibit)))),
        makeGallery("Expressions", model.expressions), makeGallery("Motions", model.motions));
}
