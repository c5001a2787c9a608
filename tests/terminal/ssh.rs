//! Through a real OpenSSH server, which `.ci/run` installs.

use std::fs::File;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Child, Command};

use crate::sample::{DECK, Dashboard, user};
use crate::support::comes_true;
use crate::support::keys::{TAB, ctrl};
use crate::support::process::Process;
use crate::support::terminal::Terminal;
use crate::support::user::{DECKLAB, User};

/// A server on a loopback port that admits one throw-away key.
struct Server<'a> {
    user: &'a User,
    listener: TcpListener,
}

/// The server's end of one connection.
struct Connection {
    socket: TcpStream,
    sshd: Child,
}

impl<'a> Server<'a> {
    fn new(user: &'a User) -> Self {
        for key in ["host_key", "user_key"] {
            let mut generate = Command::new("ssh-keygen");
            generate
                .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                .arg(user.path(key));
            assert!(
                generate
                    .status()
                    .expect("the OpenSSH client is not installed")
                    .success()
            );
        }
        let home = user.path("").display().to_string();
        let config = format!(
            "HostKey {home}host_key\nAuthorizedKeysFile {home}user_key.pub\nAuthenticationMethods publickey\n\
             StrictModes no\nUsePAM no\nLogLevel FATAL\nPermitUserRC no\nDisableForwarding yes\nSetEnv HOME={home}\n"
        );
        user.write("sshd_config", &config);
        user.write(
            "known_hosts",
            &format!("server {}", user.read("host_key.pub")),
        );
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { user, listener }
    }

    /// Runs the dashboard through `ssh -t`. The test holds the socket, so that it can cut it.
    fn connect(&self) -> (Terminal, Connection) {
        let (home, port) = (
            self.user.path(""),
            self.listener.local_addr().unwrap().port(),
        );
        let remote = format!(
            "cd '{}' && echo $$ > pid && LANG=C.UTF-8 exec '{DECKLAB}' deck.toml",
            home.display()
        );
        let options = format!(
            "-t -F none -p {port} -i user_key -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes \
             -o UserKnownHostsFile=known_hosts -o HostKeyAlias=server 127.0.0.1"
        );
        let arguments: Vec<&str> = options.split(' ').chain([remote.as_str()]).collect();
        let mut terminal = self.user.spawn("ssh", &arguments);
        let mut accepted = None;
        comes_true(|| {
            accepted = self.listener.accept().ok();
            accepted.is_some()
        });
        let (socket, _) =
            accepted.unwrap_or_else(|| panic!("ssh did not connect:\n{}", terminal.text()));
        let end = || File::from(OwnedFd::from(socket.try_clone().unwrap()));
        let mut sshd = Command::new("/usr/sbin/sshd");
        sshd.args(["-i", "-e", "-f"])
            .arg(self.user.path("sshd_config"))
            .stdin(end())
            .stdout(end());
        let connection = Connection {
            sshd: sshd.spawn().expect("the OpenSSH server is not installed"),
            socket,
        };
        terminal.wait_for_dashboard();
        (terminal, connection)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.sshd.wait();
    }
}

#[test]
#[ignore = "needs an OpenSSH server and client; .ci/run runs it"]
fn work_over_ssh_outlasts_a_cut_connection() {
    let user = user();
    let server = Server::new(&user);
    let (mut terminal, connection) = server.connect();
    terminal.press("+").wait_for("46.8%");
    terminal
        .paste("5 Bolt\n30 Goblin\n24 Mountain\n1 Fireball\n")
        .wait_for_count(1, "Fireball");
    terminal
        .resize(60, 20)
        .wait_for_count(5, "Bolt")
        .wait_for_absence("Odds");
    // At least one of 5 in 7 of 60.
    terminal.resize(140, 45).wait_for("47.5%");
    assert!(
        terminal
            .press(TAB)
            .press("y")
            .wait_for_clipboard()
            .contains("47.")
    );

    let decklab = Process(user.read("pid").trim().parse().unwrap());
    drop(connection);
    assert_eq!(terminal.wait_for_exit(), 255);
    assert!(
        comes_true(|| decklab.is_gone()) || !decklab.signal("KILL"),
        "it was still running"
    );
    assert_eq!(user.read("deck.toml"), DECK);

    let (mut terminal, _connection) = server.connect();
    terminal
        .wait_for("Recovered")
        .wait_for_count(5, "Bolt")
        .wait_for_count(1, "Fireball");
    terminal.press(ctrl('s')).wait_for("Saved").quit();
    assert!(user.read("deck.toml").contains("Fireball"));
}
