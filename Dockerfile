FROM python:3.12-slim-bookworm

# bubblewrap and libseccomp confine the bots. The rest lets Node, C++, Java and Go bots build and run.
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap libseccomp2 nodejs g++ make pkg-config \
        libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc \
        default-jdk-headless golang-go \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir "/source[cluster]" && rm -rf /source \
    && useradd --uid 10001 --create-home arena

USER arena
ENV ARENA_HOME=/home/arena/data
CMD ["arena", "--help"]
