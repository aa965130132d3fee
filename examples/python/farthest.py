#!/usr/bin/python3
"""A flexgo pruner in Python. It needs grpcio, protobuf and, beside it, the output of

protoc -I framework/plugin/wire --python_out=DIR --pyi_out=DIR plugin.proto
"""

import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import grpc
import plugin_pb2 as pb

PROTOCOL_VERSION = 1


def describe(_request: pb.Empty, _context: object) -> pb.Description:
    share = pb.Parameter(
        name="share",
        help="the part of the members, best first, that may be picked",
        default=pb.Value(number=0.5),
        min=0,
        max=1,
    )
    pruner = pb.Component(
        kind=pb.Component.PRUNER,
        name="farthest",
        help="start from the best member, and add the one farthest from those kept",
        params=[share],
    )
    return pb.Description(components=[pruner])


def pulse(_request: pb.Empty, _context: object) -> pb.Activity:
    return pb.Activity(cpu_seconds=time.process_time())


def prune(requests: Iterator[pb.PruneRequest], _context: object) -> pb.Picked:
    job = next(requests).job
    members = [request.member for request in requests]
    h = [list(member.cross_entropy) for member in members]

    ranked = sorted(range(len(members)), key=lambda i: -members[i].quality)
    eligible = max(job.keep, int(job.params["share"].number * len(members)))
    nearest = dict.fromkeys(ranked[:eligible], float("inf"))
    kept: list[int] = []
    while len(kept) < job.keep:
        a = max(nearest, key=nearest.__getitem__)
        kept.append(a)
        del nearest[a]
        for b in nearest:
            nearest[b] = min(nearest[b], h[a][b] + h[b][a] - h[a][a] - h[b][b])
    return pb.Picked(indices=kept)


def main() -> None:
    folder = os.environ.get("PLUGIN_UNIX_SOCKET_DIR")
    if not folder:
        sys.exit("This is a flexgo plugin. Name it with --plugin.")
    unary = grpc.unary_unary_rpc_method_handler
    streamed = grpc.stream_unary_rpc_method_handler
    calls = {
        "Describe": unary(
            describe, pb.Empty.FromString, pb.Description.SerializeToString
        ),
        "Pulse": unary(pulse, pb.Empty.FromString, pb.Activity.SerializeToString),
        "Prune": streamed(
            prune, pb.PruneRequest.FromString, pb.Picked.SerializeToString
        ),
    }
    service = grpc.method_handlers_generic_handler("flexgo.v1.Plugin", calls)
    # Each call has a thread, so that Pulse is answered while others are at work.
    server = grpc.server(ThreadPoolExecutor(max_workers=256), handlers=[service])
    socket = os.path.join(folder, "plugin.sock")
    server.add_insecure_port(f"unix:{socket}")
    server.start()

    print(f"1|{PROTOCOL_VERSION}|unix|{socket}|grpc", flush=True)
    sys.stdin.read()  # ends when the host does
    os._exit(0)


if __name__ == "__main__":
    main()
