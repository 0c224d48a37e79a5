use caffeine_sdk::prelude::*;
use wasip2::sockets::network::{IpAddressFamily, IpSocketAddress, Ipv4SocketAddress};
use wasip2::sockets::{instance_network, tcp_create_socket};

guest!(|app| {
    app.system(call);
});

fn call() {
    let port = assets::read_json("port.txt").unwrap();
    let address = (127, 0, 0, 1);
    let to = IpSocketAddress::Ipv4(Ipv4SocketAddress { port, address });
    let socket = tcp_create_socket::create_tcp_socket(IpAddressFamily::Ipv4).unwrap();
    let network = instance_network::instance_network();
    socket.start_connect(&network, to).unwrap();
    socket.subscribe().block();
    let (_, output) = socket.finish_connect().unwrap();
    output.blocking_write_and_flush(b"hello").unwrap();
}
