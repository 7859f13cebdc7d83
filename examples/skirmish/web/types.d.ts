// Short names for what "sgs types" wrote in api.d.ts.

import type { Api, Rooms } from './api.js';
import type { RecordClient } from './sgs/records.js';
import type { RoomClient } from './sgs/rooms.js';

type Entities = Rooms['Arena']['entities'];

export type Client = RecordClient<Api>;
export type Room = RoomClient<Rooms['Arena']>;
export type Input = Rooms['Arena']['input'];
export type Fighter = Entities['Fighter'];
export type Monster = Entities['Monster'];
export type Point = { x: number; y: number };
export type Pen = CanvasRenderingContext2D;
