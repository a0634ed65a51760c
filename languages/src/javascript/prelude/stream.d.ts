import { EventEmitter } from "events";

export declare class Stream extends EventEmitter {
  static Stream: typeof Stream;
  static Readable: typeof Readable;
  static Writable: typeof Writable;
  static Duplex: typeof Duplex;
  static Transform: typeof Transform;
  static PassThrough: typeof PassThrough;
  pipe<D>(destination: D): D;
  destroy(): this;
}
export declare class Readable extends Stream {
  pause(): this;
  resume(): this;
  setEncoding(): this;
  unpipe(): this;
}
export declare class Writable extends Stream {
  end(): this;
}
export declare class Duplex extends Readable {
  end(): this;
}
export declare class Transform extends Duplex {}
export declare class PassThrough extends Transform {}
export default Stream;
