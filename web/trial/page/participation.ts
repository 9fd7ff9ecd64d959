// One participant's run, as the page holds it. A record goes to the browser's store first, then to
// the keeper, and the next task is shown only once the store has it.
import { effect, signal } from '@preact/signals';
import type { Row, TrialRecord } from '../../formats/trial/result.ts';
import type { PublishedStudy } from '../../formats/trial/study.ts';
import type { Core } from '../../runtime/core.ts';
import { Run } from '../procedure/run.ts';
import { sessionRows } from '../procedure/session.ts';
import type { Answer, Task } from '../procedure/tasks.ts';
import { Courier, type Delivery } from '../saving/courier.ts';
import { participantOf } from '../saving/identity.ts';
import { Journal } from '../saving/journal.ts';
import { GONE, type Keeper, Refusal } from '../saving/keeper.ts';
import { Headphones } from '../sound/headphones.ts';

const SENDING_PACE_MS = 200;
const RETRY_MS = 2000;
/** After this, the order is drawn here rather than keep the participant waiting. */
const ENROL_PATIENCE_MS = 8000;
/** Far above any order that a keeper gives, so that no seed is used twice. */
const DRAWN_ORDERS = [1e6, 2e9] as const;

interface Setting {
  module: WebAssembly.Module;
  core: Core;
  published: PublishedStudy;
  /** Names this run in the browser. */
  key: string;
  ids: Record<string, string | undefined>;
  keeperFor: (token: string, participant: string) => Keeper;
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class Participation {
  readonly stage = signal<'resuming' | 'running' | 'declined' | 'withdrawing' | 'withdrawn'>(
    'running',
  );
  readonly task = signal<Task | undefined>(undefined);
  /** The task follows one like it, so its sound can start unasked. */
  carriesOn = false;
  readonly delivery = signal<Delivery>({ waiting: 0 });
  /** Where the newest records are, on their way into the browser's store. */
  readonly storage = signal<'stored' | 'storing' | 'failed'>('stored');
  readonly problem = signal('');
  readonly keeper: Keeper;
  readonly courier: Courier;
  /** A run that is over needs none. */
  headphones?: Headphones;
  readonly setting: Setting;
  readonly run: Run;
  readonly participant: string;
  private readonly journal: Journal;

  private readonly unstored: TrialRecord[] = [];
  private storing?: Promise<void>;
  private halted = false;
  private deviceNoted = false;
  private shownAt = 0;

  private constructor(setting: Setting, run: Run, participant: string, journal: Journal) {
    this.setting = setting;
    this.run = run;
    this.participant = participant;
    this.journal = journal;
    this.keeper = setting.keeperFor(journal.entry.token, participant);
    const envelope = { study: setting.published.digest, participant, simulated: false };
    this.courier = new Courier(this.keeper, envelope, (now) => this.follow(now), SENDING_PACE_MS);
    addEventListener('online', () => this.courier.hurry());
  }

  static async open(setting: Setting): Promise<Participation> {
    const { module, core, published, key } = setting;
    const journal = await Journal.open(key);
    const run = new Run(core, published.study, await journal.read());
    const self = new Participation(setting, run, await participantOf(journal.entry.token), journal);
    if (run.task && !journal.entry.withdrawing)
      self.headphones = await Headphones.open(module, core, published, (error) => self.fail(error));
    return self;
  }

  begin(): void {
    const { run } = this;
    if (this.journal.entry.withdrawing) return void this.withdraw();
    void this.courier.send([...run.records]);
    if (run.task && run.records.length > 0) this.noteSession();
    if (run.task && run.comfortable) this.stage.value = 'resuming';
    else this.show();
  }

  resume(): void {
    this.stage.value = 'running';
    this.show();
  }

  private fail(error: unknown): void {
    this.problem.value = error instanceof Error ? error.message : String(error);
  }

  private follow(delivery: Delivery): void {
    this.delivery.value = delivery;
    // The researcher has deleted this run.
    const { failure } = delivery;
    if (failure instanceof Refusal && failure.status === GONE && !this.halted) void this.withdraw();
  }

  private noteSession(): void {
    this.keep(
      this.run.event(sessionRows({ user_agent: navigator.userAgent, ...this.setting.ids })),
    );
  }

  private show(): void {
    const { task } = this.run;
    const before = this.task.peek();
    this.carriesOn = before?.step === task?.step && before?.kind === task?.kind;
    this.headphones?.stop();
    this.headphones?.takeTally();
    this.shownAt = performance.now();
    this.problem.value = '';
    this.task.value = task;
    if (task?.kind === 'enrol') void this.order().then((order) => this.answer(task, order));
    if (task?.kind === 'optimise') {
      this.headphones?.worker.optimise(task.method, task.listener, task.scene).then(
        (fitting) => this.answer(task, fitting),
        (error: unknown) => this.fail(error),
      );
    }
  }

  private async order(): Promise<Answer<'enrol'>> {
    let stop = () => {};
    const confirmed = new Promise<void>((resolve) => {
      stop = effect(() => void (this.delivery.value.receipt && resolve()));
    });
    await Promise.race([confirmed, pause(ENROL_PATIENCE_MS)]);
    stop();
    const order = this.delivery.peek().receipt?.order;
    const [least, span] = DRAWN_ORDERS;
    return {
      order: order ?? least + Math.floor(span * Math.random()),
      balanced: order !== undefined,
    };
  }

  /** A second answer to one task, as from a double click, is ignored. */
  answer<Asked extends Task>(task: Asked, answer: Answer<Asked['kind']>): void {
    const { run, headphones } = this;
    if (task !== run.task || this.halted) return;
    headphones?.stop();
    const tally = headphones?.takeTally();
    if (headphones && tally?.plays && !this.deviceNoted) {
      this.deviceNoted = true;
      const facts = Object.entries(headphones.device()).filter(([, value]) => isFinite(value));
      this.note(facts.map(([item, value]) => ({ kind: 'device', item, value })));
    }
    const responseMs = Math.round(performance.now() - this.shownAt);
    this.keep(run.answer(answer, { responseMs, ...tally }));
    if (task.kind === 'consent') this.noteSession();
    void this.storing?.then(() => this.halted || this.show());
  }

  /** Something that the participant did during the task, unless that is already answered. */
  note(rows: Omit<Row, 'step'>[]): void {
    if (!this.halted && this.run.task === this.task.peek()) this.keep(this.run.event(rows));
  }

  private keep(record: TrialRecord): void {
    this.unstored.push(record);
    this.storing ??= this.store();
  }

  private async store(): Promise<void> {
    this.storage.value = 'storing';
    // Records that come together are stored together.
    await Promise.resolve();
    while (this.unstored.length > 0 && !this.halted) {
      const records = [...this.unstored];
      try {
        await this.journal.add(records);
        this.unstored.splice(0, records.length);
        void this.courier.send(records);
      } catch (error) {
        // Another tab got a record in as it gave way. The stored run is the true one.
        if ((error as Error).name === 'ConstraintError') location.reload();
        this.storage.value = 'failed';
        await pause(RETRY_MS);
      }
    }
    this.storage.value = 'stored';
    this.storing = undefined;
  }

  /** Nothing more is played, stored or sent. */
  halt(): void {
    this.halted = true;
    this.headphones?.stop();
    void this.courier.stop();
  }

  async withdraw(): Promise<void> {
    this.halt();
    this.stage.value = 'withdrawing';
    const tried = (work: Promise<void>) =>
      work.then(
        () => true,
        () => false,
      );
    // The keeper is told even if this device cannot be written to.
    await tried(this.journal.withdraw());
    while (!(await tried(this.keeper.withdraw()))) await pause(RETRY_MS);
    while (!(await tried(this.journal.forget()))) await pause(RETRY_MS);
    this.stage.value = 'withdrawn';
  }

  /** For a shared device, once the keeper has everything. */
  async clear(): Promise<void> {
    await this.journal.forget();
    location.reload();
  }
}
