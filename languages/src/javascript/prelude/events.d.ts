export declare class EventEmitter {
  static EventEmitter: typeof EventEmitter;
  on(): this;
  once(): this;
  off(): this;
  addListener(): this;
  prependListener(): this;
  prependOnceListener(): this;
  removeListener(): this;
  removeAllListeners(): this;
  setMaxListeners(): this;
}
export default EventEmitter;
