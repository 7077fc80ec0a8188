// Reads the tape, and replays its pictures on a canvas. gdviz/export/web/engine.py describes them.

class Tape {
  /** The tape that an element holds, deflated and in Base64. */
  static async read(element) {
    const deflated = new Blob([bytesOf(element.textContent)]).stream();
    const text = await new Response(deflated.pipeThrough(new DecompressionStream("deflate"))).text();
    return new Tape(text.split("\n"));
  }

  constructor(lines) {
    this.lines = lines;
    this.items = new Map();
  }

  at(position) {
    if (!this.items.has(position)) this.items.set(position, JSON.parse(this.lines[position]));
    return this.items.get(position);
  }
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Remembers the latest values that `make` gave, so that a long page does not fill the memory. */
function remembering(most, make) {
  const values = new Map();
  return (key) => {
    const value = values.has(key) ? values.get(key) : make(key);
    values.delete(key);
    values.set(key, value);
    if (values.size > most) values.delete(values.keys().next().value);
    return value;
  };
}

class Painter {
  constructor(tape, font) {
    this.tape = tape;
    this.family = `${JSON.stringify(font)}, Verdana, sans-serif`;
    this.path = remembering(2000, (shape) => {
      const path = new Path2D();
      this.eachPoint(shape, (x, y, lifted) => (lifted ? path.moveTo(x, y) : path.lineTo(x, y)));
      return path;
    });
    this.bitmap = remembering(24, (position) =>
      createImageBitmap(new Blob([bytesOf(tape.at(position))], { type: "image/webp" })),
    );
  }

  /** Decodes a picture's bitmaps, and gives a function that paints it on a canvas at once. */
  async prepare(picture, [width, height]) {
    const bitmaps = new Map();
    for (const position of this.bitmapsIn(picture)) bitmaps.set(position, await this.bitmap(position));
    return (canvas) => {
      const scale = Math.min(canvas.clientWidth * devicePixelRatio * visualViewport.scale, 2560) / width;
      const size = [width, height].map((side) => Math.max(Math.round(side * scale), 1));
      if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
      const context = canvas.getContext("2d");
      context.setTransform(size[0] / width, 0, 0, size[1] / height, 0, 0);
      context.clearRect(0, 0, width, height);
      this.bitmaps = bitmaps;
      this.group(context, picture);
    };
  }

  *bitmapsIn(picture) {
    for (const operation of this.tape.at(picture)) {
      const [name, , first, second] = this.tape.at(operation);
      if (name === "image") yield second;
      if (name === "group" || name === "stamp") yield* this.bitmapsIn(first);
    }
  }

  eachPoint(shape, visit) {
    const [units, ...chunks] = this.tape.at(shape);
    for (const chunk of chunks) {
      const moves = this.tape.at(chunk);
      for (let index = 0, x = 0, y = 0; index < moves.length; ) {
        const lifted = moves[index] === null;
        if (lifted) index++;
        x += moves[index++];
        y += moves[index++];
        visit(x / units, y / units, lifted);
      }
    }
  }

  // The operations, by the names that they have on the tape.

  group(context, picture) {
    for (const operation of this.tape.at(picture)) {
      const [name, clip, ...rest] = this.tape.at(operation);
      context.save();
      if (clip !== null) {
        context.beginPath();
        context.rect(...this.tape.at(clip));
        context.clip();
      }
      this[name](context, ...rest);
      context.restore();
    }
  }

  stamp(context, picture, shape) {
    this.eachPoint(shape, (x, y) => {
      context.translate(x, y);
      this.group(context, picture);
      context.translate(-x, -y);
    });
  }

  fill(context, shape, paint, evenOdd, hard) {
    if (typeof paint !== "string") {
      const [x0, y0, x1, y1, stops] = paint;
      paint = context.createLinearGradient(x0, y0, x1, y1);
      for (const stop of stops) paint.addColorStop(...stop);
    }
    context.fillStyle = context.strokeStyle = paint;
    context.fill(this.path(shape), evenOdd ? "evenodd" : "nonzero");
    // A canvas always smooths edges, which leaves a seam between opaque shapes that meet.
    if (hard && paint.length === "#rrggbb".length) {
      context.lineWidth = 1 / context.getTransform().a;
      context.lineJoin = "bevel";
      context.stroke(this.path(shape));
    }
  }

  stroke(context, shape, pen) {
    const [strokeStyle, lineWidth, lineCap, lineJoin, dashes] = this.tape.at(pen);
    Object.assign(context, { strokeStyle, lineWidth, lineCap, lineJoin });
    context.setLineDash(dashes);
    context.stroke(this.path(shape));
  }

  text(context, transform, font, colour, width, text) {
    context.transform(...transform);
    context.font = `${font} ${this.family}`;
    context.fillStyle = colour;
    // The reader may not have the font that the picture was laid out for.
    context.scale(Math.min(width / context.measureText(text).width, 1.25), 1);
    context.fillText(text, 0, 0);
  }

  image(context, transform, bitmap, smooth) {
    context.transform(...transform);
    context.imageSmoothingEnabled = Boolean(smooth);
    context.drawImage(this.bitmaps.get(bitmap), 0, 0, 1, 1);
  }
}
