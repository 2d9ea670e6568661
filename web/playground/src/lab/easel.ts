import type { Vector2 } from 'metacenter';
import { plus } from './plane';

/** The least width that is in sight, in metres. */
const WIDTH = 5;
/** What the buttons cover, in pixels. */
const BUTTONS = 48;

interface Style {
  fill?: string | CanvasGradient;
  stroke?: string;
  width?: number;
  dash?: number[];
  open?: boolean;
}

/** A canvas that is drawn on in metres, with y up. Widths and radii are in pixels. */
export class Easel {
  readonly canvas: HTMLCanvasElement;
  readonly context: CanvasRenderingContext2D;
  /** The point of the world in the middle of what nothing covers. */
  focus: Vector2 = { x: 0, y: 0 };
  /** The least height that is in sight there, in metres. */
  height = 4;
  #scale = 100;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.context = canvas.getContext('2d')!;
  }

  /** Fits the canvas to its box, and returns the corners of what is in sight. */
  begin(): { min: Vector2; max: Vector2 } {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width !== pixels[0] || this.canvas.height !== pixels[1])
      [this.canvas.width, this.canvas.height] = pixels;
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.lineJoin = this.context.lineCap = 'round';
    this.#scale = Math.max(1, Math.min(width / WIDTH, (height - this.#caption() - BUTTONS) / this.height));
    return { min: this.#toWorld(0, height), max: this.#toWorld(width, 0) };
  }

  /** The height in the world at which the caption ends. */
  get ceiling(): number {
    return this.#toWorld(0, this.#caption()).y;
  }

  pointerAt(event: PointerEvent): Vector2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.#toWorld(event.clientX - left, event.clientY - top);
  }

  toScreen({ x, y }: Vector2): [number, number] {
    const [left, top] = this.#middle();
    return [left + (x - this.focus.x) * this.#scale, top - (y - this.focus.y) * this.#scale];
  }

  gradient(top: number, bottom: number, ...colors: string[]): CanvasGradient {
    const made = this.context.createLinearGradient(
      ...this.toScreen({ x: 0, y: top }),
      ...this.toScreen({ x: 0, y: bottom }),
    );
    colors.forEach((color, index) => made.addColorStop(index / (colors.length - 1), color));
    return made;
  }

  path(rings: Vector2[][], open = false): Path2D {
    const path = new Path2D();
    for (const ring of rings) {
      ring.forEach((point, index) =>
        index ? path.lineTo(...this.toScreen(point)) : path.moveTo(...this.toScreen(point)),
      );
      if (!open) path.closePath();
    }
    return path;
  }

  shape(rings: Vector2[][], style: Style): void {
    this.#paint(this.path(rings, style.open), style);
  }

  line(points: Vector2[], stroke: string, width = 1.5, dash?: number[]): void {
    this.shape([points], { stroke, width, dash, open: true });
  }

  dot(point: Vector2, radius: number, style: Style): void {
    const path = new Path2D();
    path.arc(...this.toScreen(point), radius, 0, 2 * Math.PI);
    this.#paint(path, style);
  }

  /** `way` is a unit vector. */
  arrow(from: Vector2, way: Vector2, length: number, color: string): void {
    const head = Math.min(length, 13 / this.#scale);
    const at = (across: number, along: number): Vector2 =>
      plus(plus(from, way, along), { x: way.y, y: -way.x }, across * head);
    const side = (sign: number): Vector2[] => [
      at(0.13 * sign, 0),
      at(0.13 * sign, length - head),
      at(0.55 * sign, length - head),
    ];
    const outline = [...side(1), at(0, length), ...side(-1).reverse()];
    this.shape([outline], { stroke: '#ffffffd0', width: 3 });
    this.shape([outline], { fill: color });
  }

  /** `offset` is in pixels. */
  label(text: string, point: Vector2, offset: [number, number], color: string): void {
    const [{ context }, [x, y]] = [this, this.toScreen(point)];
    Object.assign(context, {
      font: '700 15px system-ui, sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    Object.assign(context, { lineWidth: 4, strokeStyle: '#ffffffe8', fillStyle: color });
    context.setLineDash([]);
    context.strokeText(text, x + offset[0], y + offset[1]);
    context.fillText(text, x + offset[0], y + offset[1]);
  }

  #paint(path: Path2D, { fill, stroke, width = 1.5, dash = [] }: Style): void {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width });
      context.setLineDash(dash);
      context.stroke(path);
    }
  }

  /** What the caption covers, in pixels. On a phone it takes three lines. */
  #caption(): number {
    return this.canvas.clientWidth < 420 ? 74 : 56;
  }

  #middle(): [number, number] {
    return [this.canvas.clientWidth / 2, (this.canvas.clientHeight + this.#caption() - BUTTONS) / 2];
  }

  #toWorld(left: number, top: number): Vector2 {
    const middle = this.#middle();
    return {
      x: this.focus.x + (left - middle[0]) / this.#scale,
      y: this.focus.y - (top - middle[1]) / this.#scale,
    };
  }
}
