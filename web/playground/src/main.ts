import { init } from 'metacenter';
import { choices } from './controls';
import { element, messageOf, notify } from './dom';
import { fromFragment, toFragment } from './link';
import { type OpenFiles, OUTLINE_FILE, type View } from './playback';
import { DEFAULTS, type Settings, Store } from './settings';

const page = document.querySelector('main')!;

function linked(): Settings {
  try {
    notify('');
    return fromFragment(location.hash);
  } catch (error) {
    notify(`${messageOf(error)}, so here is a fresh start.`);
    return DEFAULTS;
  }
}

function keepLink(store: Store, shown: () => View | undefined): void {
  const write = (): void => history.replaceState(null, '', toFragment(store.now));
  let timer = 0;
  // Browsers limit how often the address may change.
  store.watch(Object.keys(DEFAULTS) as (keyof Settings)[], () => {
    clearTimeout(timer);
    timer = setTimeout(write, 250);
  });
  addEventListener('hashchange', () => store.set(linked()));
  const share = document.querySelector('#share')!;
  const copy = async (): Promise<void> => {
    shown()?.savePose?.();
    write();
    await navigator.clipboard.writeText(location.href);
    share.textContent = 'Copied';
    setTimeout(() => (share.textContent = 'Copy link'), 2000);
  };
  share.addEventListener(
    'click',
    () => void copy().catch(() => notify('The link is in the address bar: copy it from there.')),
  );
}

function failed(error: unknown): View {
  return {
    root: element('p', { class: 'waiting', role: 'alert' }, messageOf(error)),
    frame: () => undefined,
  };
}

async function open(view: Settings['view'], store: Store, openFiles: OpenFiles): Promise<View> {
  await init();
  return view === 'lab'
    ? (await import('./lab/lab')).openLab(store, openFiles)
    : (await import('./sea/sea')).openSea(store, openFiles);
}

function start(): void {
  const store = new Store(linked());
  const views = new Map<Settings['view'], Promise<View>>();
  let shown: View | undefined;
  const openFiles = (files: File[]): void => {
    if (files.length === 0) return;
    const isOutline = files.every(({ name }) => OUTLINE_FILE.test(name));
    store.set(isOutline ? { view: 'lab' } : { view: 'sea', exhibit: 'mesh' });
    void views.get(store.now.view)?.then((view) => view.take?.(files));
  };
  const show = async (): Promise<void> => {
    const { view } = store.now;
    if (!views.has(view)) views.set(view, open(view, store, openFiles).catch(failed));
    const next = await views.get(view)!;
    if (view === store.now.view) page.replaceChildren((shown = next).root);
  };
  store.watch(['view'], () => void show());
  void show();
  document.querySelector('nav')!.append(choices(store, 'view', 'View', { lab: 'Stability', sea: 'The sea' }));
  keepLink(store, () => shown);

  // A file that is dropped anywhere is floated, and does not replace the page.
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    openFiles(files);
  });

  let last = performance.now();
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    shown?.frame(Math.max(0, now - last) / 1000);
    last = now;
  };
  requestAnimationFrame(frame);
}

addEventListener('error', (event) => notify(`Something went wrong: ${event.message}`));
start();
