//! `pegwise web` on a free port, and a bare client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::common::Home;

pub(super) struct Server {
    process: Child,
    host: String,
}

pub(super) struct Answer {
    /// The status and the media type, such as `200 text/html`.
    pub(super) outcome: String,
    pub(super) body: String,
}

impl Server {
    pub(super) fn start(home: &Home) -> Self {
        let mut command = home.command(&["web", "--port", "0", "--no-open"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim().trim_end_matches('/');
        Self { process, host: format!("127.0.0.1:{port}") }
    }

    /// Sends a request, and leaves its answer unread. `headers` replace the usual ones.
    /// HTTP/1.0 has no chunks to put together.
    pub(super) fn open(&self, line: &str, headers: &[&str], body: &str) -> TcpStream {
        let usual = [
            ("Host", self.host.clone()),
            ("Content-Type", "application/json".to_owned()),
            ("Content-Length", body.len().to_string()),
        ];
        let mut head = format!("{line} HTTP/1.0\r\n");
        for (name, value) in usual {
            if !headers.iter().any(|header| header.starts_with(name)) {
                head += &format!("{name}: {value}\r\n");
            }
        }
        head.extend(headers.iter().map(|header| format!("{header}\r\n")));
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    pub(super) fn send(&self, line: &str, headers: &[&str], body: &str) -> Answer {
        let mut text = String::new();
        self.open(line, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap();
        let media = head.lines().find_map(|line| line.strip_prefix("content-type: "));
        let media = media.unwrap_or_default().split(';').next().unwrap();
        Answer { outcome: format!("{status} {media}"), body: body.to_owned() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
