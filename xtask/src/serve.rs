//! A static file server on loopback.

use std::fs::File;
use std::io::Read;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

pub fn bind(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}. Pick another with --port"))
}

/// Answers with a page that reloads itself until `build` ends. Left with no answer, a browser's
/// service worker would show the last build.
pub fn hold_during<T>(server: &Server, build: impl FnOnce() -> T) -> T {
    const PAGE: &str = "<!doctype html><meta http-equiv=refresh content=2><title>Building</title>\
        <p>The site is being built.";
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for request in server.incoming_requests() {
                request.respond(with_headers(Response::from_data(PAGE), "text/html")).ok();
            }
        });
        let _release = Unblock(server);
        build()
    })
}

/// Ends one loop over the server's requests, even on a panic.
struct Unblock<'a>(&'a Server);

impl Drop for Unblock<'_> {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

/// Serves `folder` until the process ends.
pub fn run(server: &Server, folder: &Path) {
    std::thread::scope(|scope| {
        for request in server.incoming_requests() {
            // A failure here is a browser that hung up, as it does on a reload.
            scope.spawn(|| respond(request, folder).ok());
        }
    });
}

fn respond(request: Request, folder: &Path) -> std::io::Result<()> {
    let path = relative_path(request.url()).map(|path| folder.join(path));
    let Some(path) = path.filter(|path| path.is_file()) else {
        return request.respond(Response::from_string("Not found").with_status_code(404));
    };
    request.respond(with_headers(Response::from_file(File::open(&path)?), media_type(&path)))
}

fn with_headers<R: Read>(mut response: Response<R>, media_type: &str) -> Response<R> {
    for (name, value) in [("Content-Type", media_type), ("Cache-Control", "no-cache")] {
        response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
    }
    response
}

/// The file that a URL asks for, unless it lies outside the folder.
fn relative_path(url: &str) -> Option<PathBuf> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let path = Path::new(if path.is_empty() { "index.html" } else { path });
    path.components().all(|part| matches!(part, Component::Normal(_))).then(|| path.to_owned())
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn maps_urls_to_files() {
        assert_eq!(relative_path("/?backend=cpu"), Some("index.html".into()));
        assert_eq!(relative_path("/app.wasm"), Some("app.wasm".into()));
    }

    #[test]
    fn stays_inside_the_folder() {
        for url in ["/../Cargo.toml", "/a/../../Cargo.toml", "//Cargo.toml", "Cargo.toml"] {
            assert_eq!(relative_path(url), None, "{url}");
        }
    }

    #[test]
    fn answers_while_the_site_is_being_built() {
        let server = bind(0).unwrap();
        let answer = hold_during(&server, || {
            let mut stream = TcpStream::connect(server.server_addr().to_ip().unwrap()).unwrap();
            stream.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
            std::io::read_to_string(stream).unwrap()
        });
        assert!(answer.contains("200 OK") && answer.contains("being built"), "{answer}");
    }

    #[test]
    fn listens_on_loopback_and_reports_a_taken_port() {
        let server = bind(0).unwrap();
        let address = server.server_addr().to_ip().unwrap();
        assert!(address.ip().is_loopback());
        let error = bind(address.port()).err().unwrap();
        assert!(error.to_string().contains("--port"), "{error}");
    }
}
