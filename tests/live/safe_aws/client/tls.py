"""Runs the command in the arguments against a loopback HTTPS server that answers as STS does.

The server's certificate comes from a new authority, whose own is written to ca.pem.
"""

import datetime
import http.server
import os
import ssl
import subprocess
import sys
import threading
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

ANSWER = b"<IdentityResponse><IdentityResult><Account>123456789012</Account></IdentityResult></IdentityResponse>"


class Sts(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response(200)
        self.send_header("content-length", str(len(ANSWER)))
        self.end_headers()
        self.wfile.write(ANSWER)


def write_certificates() -> None:
    authority, server = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)

    def issue(name: str, key: ec.EllipticCurvePrivateKey, extension: x509.ExtensionType) -> bytes:
        issuer, subject = x509.Name.from_rfc4514_string("CN=authority"), x509.Name.from_rfc4514_string(f"CN={name}")
        draft = x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        return draft.add_extension(extension, False).sign(authority, hashes.SHA256()).public_bytes(Encoding.PEM)

    Path("ca.pem").write_bytes(issue("authority", authority, x509.BasicConstraints(True, None)))
    certificate = issue("server", server, x509.SubjectAlternativeName([x509.DNSName("localhost")]))
    Path("server.pem").write_bytes(
        certificate + server.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )


def main() -> int:
    write_certificates()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("server.pem")
    server = http.server.HTTPServer(("127.0.0.1", 0), Sts)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    endpoint = {"AWS_ENDPOINT_URL": f"https://localhost:{server.server_port}"}
    return subprocess.run(sys.argv[1:], env=os.environ | endpoint, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
