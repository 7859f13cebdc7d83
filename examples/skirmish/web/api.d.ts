// Written by "sgs types" from the game's records. Change those, and run it again.

export interface Api {
  version: 1;
  requests: {
    Browse: { body: Browse; answer: Offers };
    Buy: { body: Buy; answer: null };
    ChangePassword: { body: ChangePassword; answer: Account };
    CreateParty: { body: CreateParty; answer: string };
    DeleteAccount: { body: DeleteAccount; answer: null };
    Drop: { body: Drop; answer: null };
    GetAccount: { body: GetAccount; answer: Account };
    GetRanks: { body: GetRanks; answer: Week };
    JoinParty: { body: JoinParty; answer: null };
    KickMember: { body: KickMember; answer: null };
    LeaveMatch: { body: LeaveMatch; answer: null };
    LeaveParty: { body: LeaveParty; answer: null };
    LeaveQueue: { body: LeaveQueue; answer: null };
    LinkDevice: { body: LinkDevice; answer: Account };
    LinkProvider: { body: LinkProvider; answer: Account };
    MyListings: { body: MyListings; answer: Offers };
    Play: { body: Play; answer: null };
    PlayPrivate: { body: PlayPrivate; answer: null };
    Register: { body: Register; answer: Account };
    ResetPassword: { body: ResetPassword; answer: null };
    Sell: { body: Sell; answer: null };
    SetDisplayName: { body: SetDisplayName; answer: Account };
    SetLeader: { body: SetLeader; answer: null };
    SetReady: { body: SetReady; answer: null };
    Unlink: { body: Unlink; answer: Account };
    UnlinkDevice: { body: UnlinkDevice; answer: Account };
    Watch: { body: Watch; answer: null };
    Withdraw: { body: Withdraw; answer: null };
  };
  events: {
    LeftQueue: LeftQueue;
    MatchOver: MatchOver;
  };
  mirrors: {
    bag: Item;
    party: PartyMember;
    profile: Profile;
    queue: QueueStatus;
  };
}

export interface Account {
  id: string;
  displayName: string;
  guest: boolean;
  created: string;
  credentials: Credential[];
  ban?: AccountBan | null;
}

export interface AccountBan {
  reason: string;
  end?: string | null;
}

export interface Browse {
  kind: Type;
  maxPrice: number;
  cursor?: string | null;
}

export interface Buy {
  item: string;
  price: number;
}

export interface ChangePassword {
  password: string;
  newPassword: string;
  deviceSecret?: string | null;
}

export interface CreateParty { [key: string]: never }

export interface Credential {
  kind: CredentialKind;
  name: string;
  lastUsed: string;
}

export type CredentialKind = 'DEVICE' | 'PASSWORD' | 'PROVIDER';

export interface DeleteAccount {
  password?: string | null;
}

export interface Drop {
  item: string;
}

export interface GetAccount { [key: string]: never }

export interface GetRanks { [key: string]: never }

export interface Item {
  id: string;
  kind: Type;
}

export interface JoinParty {
  code: string;
}

export interface KickMember {
  player: string;
}

export interface LeaveMatch { [key: string]: never }

export interface LeaveParty { [key: string]: never }

export interface LeaveQueue { [key: string]: never }

export interface LeftQueue {
  queue: string;
  reason: LeftQueueReason;
}

export type LeftQueueReason = 'MATCHED' | 'CANCELLED' | 'PARTY_CHANGED' | 'TIMED_OUT';

export interface LinkDevice {
  secret: string;
}

export interface LinkProvider {
  token: string;
}

export interface MatchOver { [key: string]: never }

export interface MyListings { [key: string]: never }

export interface Offer {
  item: string;
  kind: Type;
  price: number;
  seller: string;
}

export interface Offers {
  offers: Offer[];
  next?: string | null;
}

export interface PartyMember {
  name: string;
  leader: boolean;
  ready: boolean;
}

export interface Place {
  rank: number;
  name: string;
  score: number;
}

export interface Play { [key: string]: never }

export interface PlayPrivate { [key: string]: never }

export interface Profile {
  gold: number;
  rating: number;
}

export interface QueueStatus {
  waiting: number;
  typicalWaitSeconds?: number | null;
}

export interface Register {
  name: string;
  password: string;
}

export interface ResetPassword {
  code: string;
  password: string;
}

export interface Sell {
  item: string;
  price: number;
}

export interface SetDisplayName {
  name: string;
}

export interface SetLeader {
  player: string;
}

export interface SetReady {
  ready: boolean;
}

export type Type = 'COIN' | 'GEM' | 'CROWN';

export interface Unlink {
  kind: CredentialKind;
  name: string;
  password?: string | null;
}

export interface UnlinkDevice {
  secret: string;
}

export interface Watch {
  name?: string | null;
}

export interface Week {
  top: Place[];
  mine?: Place | null;
  prizes: number[];
  end?: string | null;
}

export interface Withdraw {
  item: string;
}

export interface Rooms {
  Arena: {
    state: { orange: number; blue: number; secondsLeft: number };
    input: { dx: number; dy: number; aim: number; fire: boolean };
    entities: {
      Fighter: { id: number; x: number; y: number; aim: number; name: string; side: number; alive: boolean; health: number; reload: number; respawn: number };
      Monster: { id: number; x: number; y: number; species: 'SLIME' | 'BAT' | 'SPITTER'; health: number };
      Bolt: { id: number; x: number; y: number };
      Loot: { id: number; x: number; y: number; kind: 'COIN' | 'GEM' | 'CROWN' };
    };
    events: {
      Shot: { shooter: number; aim: number; distance: number; target: number };
      Hurt: { damage: number };
      Slain: { x: number; y: number; species: 'SLIME' | 'BAT' | 'SPITTER' };
      Downed: { victim: string; victor: string };
    };
  };
}
