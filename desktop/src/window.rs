//! The window, and the loop that carries messages between its page and the engine.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File, TryLockError};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use platform::eprintln;
use tao::dpi::LogicalSize;
use tao::event::{Event, WindowEvent};
use tao::event_loop::{ControlFlow, EventLoopBuilder, EventLoopProxy};
use tao::platform::run_return::EventLoopExtRunReturn;
use tao::window::{Icon, Window, WindowBuilder};
use wry::{NewWindowResponse, WebContext, WebView, WebViewBuilder};

use crate::bridge::{self, Command, Id, Notice};
use crate::engine::{Engine, Output, Part, Process};
use crate::site::{self, Destination};
use crate::{TITLE, dialogs, files};

const SIZE: LogicalSize<u32> = LogicalSize::new(1360, 860);
const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(380, 480);
const ICON: &str = "icons/icon-192.png";

/// What reaches the loop from callbacks and other threads.
enum Message {
    FromPage(Command),
    ToPage(Notice),
    #[cfg(target_os = "linux")]
    Reload,
}

/// Shows the window until it is closed.
pub fn run() -> Result<()> {
    #[cfg(target_os = "linux")]
    gtk::init().ok().context("there is no display. In a terminal, use `codegen-test`")?;
    ensure!(site::file("index.html").is_some(), "it was built before the page in dist/ was");
    let program = env::current_exe().and_then(fs::canonicalize)?;
    let engine = Engine::find(program.parent().context("this program is in no folder")?)?;
    let data = dirs::data_local_dir().context("there is no home folder")?.join("codegen-test");
    let _lock = lock(&data)?;

    let mut events = EventLoopBuilder::with_user_event().build();
    #[cfg(target_os = "macos")]
    let _menu = crate::menu::install()?;
    let window = WindowBuilder::new()
        .with_title(TITLE)
        .with_window_icon(icon())
        .with_inner_size(SIZE)
        .with_min_inner_size(LEAST_SIZE)
        .build(&events)?;
    let mut context = WebContext::new(Some(data));
    let post = events.create_proxy();
    let page = open_page(&window, &mut context, &post).context("cannot start the web view")?;
    let save_folder = Arc::new(Mutex::new(dirs::document_dir().or_else(dirs::home_dir)));
    let mut app = App {
        page,
        window,
        post,
        engine,
        processes: HashMap::new(),
        save_folder,
        is_closing: false,
    };

    events.run_return(|event, _, flow| {
        match event {
            Event::UserEvent(Message::FromPage(command)) => app.obey(command),
            Event::UserEvent(Message::ToPage(notice)) => app.tell(&notice),
            #[cfg(target_os = "linux")]
            Event::UserEvent(Message::Reload) => drop(app.page.load_url(site::HOME)),
            Event::WindowEvent { event: WindowEvent::CloseRequested, .. } => {
                app.obey(Command::Quit)
            }
            _ => {}
        }
        *flow = if app.is_closing { ControlFlow::Exit } else { ControlFlow::Wait };
    });
    Ok(())
}

/// Two web views that shared a folder would overwrite each other's saved cards.
fn lock(data: &Path) -> Result<File> {
    let file = fs::create_dir_all(data).and_then(|()| File::create(data.join("lock")));
    let file = file.with_context(|| format!("cannot keep cards in {}", data.display()))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("it is open already, in another window");
    }
    Ok(file)
}

fn icon() -> Option<Icon> {
    let mut decoder = png::Decoder::new(Cursor::new(site::file(ICON)?));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

fn open_page(
    window: &Window,
    context: &mut WebContext,
    post: &EventLoopProxy<Message>,
) -> wry::Result<WebView> {
    let commands = post.clone();
    let builder = WebViewBuilder::new_with_web_context(context)
        .with_url(site::HOME)
        .with_custom_protocol(site::PROTOCOL.into(), |_, asked| site::respond(asked.uri().path()))
        .with_initialization_script(bridge::SCRIPT)
        .with_clipboard(true)
        .with_hotkeys_zoom(true)
        .with_navigation_handler(|url| follow(&url))
        .with_new_window_req_handler(|url, _| {
            follow(&url);
            NewWindowResponse::Deny
        })
        .with_ipc_handler(move |request| match serde_json::from_str(request.body()) {
            Ok(command) => drop(commands.send_event(Message::FromPage(command))),
            Err(error) => eprintln!("error: the page sent an unknown command: {error}"),
        });
    #[cfg(target_os = "linux")]
    {
        let (notices, post) = (post.clone(), post.clone());
        let tell = move |notice| drop(notices.send_event(Message::ToPage(notice)));
        let builder = builder.with_drag_drop_handler(crate::drops::handler(window, tell));
        let area = tao::platform::unix::WindowExtUnix::default_vbox(window);
        let area = area.expect("tao adds one by default");
        let page = wry::WebViewBuilderExtUnix::build_gtk(builder, area)?;
        crate::webkit::paint_on_the_cpu(&page);
        let reload = move || drop(post.send_event(Message::Reload));
        crate::webkit::offer_reload_after_a_crash(&page, window, reload);
        Ok(page)
    }
    #[cfg(not(target_os = "linux"))]
    builder.build(window)
}

/// Whether the window itself may go to a URL.
fn follow(url: &str) -> bool {
    let destination = Destination::of(url);
    if destination == Destination::Browser
        && let Err(error) = open::that_detached(url)
    {
        eprintln!("error: cannot open {url} in a browser: {error}");
    }
    destination == Destination::Window
}

struct App {
    page: WebView,
    window: Window,
    post: EventLoopProxy<Message>,
    engine: Engine,
    processes: HashMap<Id, Process>,
    /// Where the next save's dialog opens.
    save_folder: Arc<Mutex<Option<PathBuf>>>,
    is_closing: bool,
}

impl App {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Loaded => self.processes.clear(),
            Command::Quit => self.is_closing = true,
            Command::Spawn { id, part, adapter } => self.spawn(id, part, adapter.as_deref()),
            Command::Send { id, line } => {
                if let Some(process) = self.processes.get(&id) {
                    process.send(line);
                }
            }
            Command::Kill { id } => drop(self.processes.remove(&id)),
            Command::Save { id, name, base64 } => self.save(id, &name, base64),
        }
    }

    fn tell(&self, notice: &Notice) {
        if let Err(error) = self.page.evaluate_script(&notice.script()) {
            eprintln!("error: cannot reach the page: {error}");
        }
    }

    fn spawn(&mut self, id: Id, part: Part, adapter: Option<&str>) {
        let post = self.post.clone();
        let hear = move |output| {
            let notice = match output {
                Output::Line(line) => Notice::Line { id, line },
                Output::Ended(cause) => Notice::Ended { id, cause },
            };
            // It fails only once the window has closed.
            post.send_event(Message::ToPage(notice)).ok();
        };
        match self.engine.spawn(part, adapter, hear) {
            Ok(process) => drop(self.processes.insert(id, process)),
            Err(error) => self.tell(&Notice::Ended { id, cause: error.to_string() }),
        }
    }

    /// Asks where, and writes. The loop goes on meanwhile, as a run must not wait for the user.
    fn save(&self, id: Id, name: &str, base64: String) {
        let (post, last_folder) = (self.post.clone(), self.save_folder.clone());
        let write = move |path: PathBuf| -> Result<()> {
            let bytes = BASE64_STANDARD.decode(base64)?;
            files::replace(&path, |file| file.write_all(&bytes))
                .with_context(|| path.display().to_string())?;
            *last_folder.lock().expect("no holder panics") = path.parent().map(Path::to_owned);
            Ok(())
        };
        let folder = self.save_folder.lock().expect("no holder panics").clone();
        dialogs::ask_where_to_save(&self.window, folder.as_deref(), name, move |path| {
            let error = path.and_then(|path| write(path).err()).map(|error| format!("{error:#}"));
            post.send_event(Message::ToPage(Notice::Saved { id, error })).ok();
        });
    }
}
