//! What is on the screen, through AT-SPI.

use gtk::gio::{self, Cancellable, DBusCallFlags, DBusConnection, DBusConnectionFlags};
use gtk::glib::variant::ObjectPath;
use gtk::glib::{FromVariant, ToVariant, Variant};

use crate::screen::{press, wait_for};

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const FOCUSED: u32 = 1 << 12;

/// A part of a window.
#[derive(Clone)]
pub struct Node {
    bus: DBusConnection,
    owner: String,
    path: String,
}

impl Node {
    /// All windows.
    pub fn screen() -> Self {
        let session = gio::bus_get_sync(gio::BusType::Session, Cancellable::NONE).unwrap();
        let finder =
            Self { bus: session, owner: "org.a11y.Bus".into(), path: "/org/a11y/bus".into() };
        let (address,): (String,) =
            finder.call("org.a11y.Bus", "GetAddress", ()).unwrap().get().unwrap();
        let flags = DBusConnectionFlags::AUTHENTICATION_CLIENT
            | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
        Self {
            bus: DBusConnection::for_address_sync(&address, flags, None, Cancellable::NONE)
                .unwrap(),
            owner: "org.a11y.atspi.Registry".into(),
            path: "/org/a11y/atspi/accessible/root".into(),
        }
    }

    /// The whole of the first paragraph that has some text.
    pub fn find(&self, part: &str) -> Option<String> {
        self.search(&|node| node.text().filter(|text| text.contains(part)))
    }

    pub fn read(&self, part: &str) -> String {
        wait_for(part, || self.find(part))
    }

    /// Waits for a control whose label starts so, and gives it the keyboard.
    pub fn focus(&self, label: &str) -> Self {
        let take = |node: &Self| {
            node.property::<String>("Name").filter(|name| name.starts_with(label))?;
            node.call("org.a11y.atspi.Component", "GrabFocus", ())?;
            let states = node.call(ACCESSIBLE, "GetState", ())?;
            (states.get::<(Vec<u32>,)>()?.0[0] & FOCUSED != 0).then(|| node.clone())
        };
        wait_for(label, || self.search(&take))
    }

    pub fn activate(&self, label: &str) {
        self.focus(label);
        press("Return");
    }

    pub fn text(&self) -> Option<String> {
        let (interfaces,): (Vec<String>,) = self.call(ACCESSIBLE, "GetInterfaces", ())?.get()?;
        let text = interfaces.iter().find(|interface| interface.ends_with(".Text"))?;
        Some(self.call(text, "GetText", (0, -1))?.get::<(String,)>()?.0)
    }

    fn property<T: FromVariant>(&self, name: &str) -> Option<T> {
        let answer = self.call("org.freedesktop.DBus.Properties", "Get", (ACCESSIBLE, name))?;
        answer.get::<(Variant,)>()?.0.get()
    }

    fn search<T>(&self, look: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        // One by one, as GTK leaves the web view's contents out of `GetChildren`.
        let within = |index: i32| {
            let answer = self.call(ACCESSIBLE, "GetChildAtIndex", (index,))?;
            let ((owner, path),): ((String, ObjectPath),) = answer.get()?;
            Self { bus: self.bus.clone(), owner, path: path.to_string() }.search(look)
        };
        look(self).or_else(|| (0..self.property("ChildCount")?).find_map(within))
    }

    /// A node may lack the interface, or have gone.
    fn call(&self, interface: &str, method: &str, arguments: impl ToVariant) -> Option<Variant> {
        let (owner, arguments) = (Some(self.owner.as_str()), Some(&arguments.to_variant()));
        let (flags, cancel) = (DBusCallFlags::NONE, Cancellable::NONE);
        (self
            .bus
            .call_sync(owner, &self.path, interface, method, arguments, None, flags, -1, cancel))
        .ok()
    }
}
