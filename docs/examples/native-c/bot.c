/* A bot that speaks msgpack over ZeroMQ itself. It plays its first legal move. */
#include <msgpack.h>
#include <stdlib.h>
#include <string.h>
#include <zmq.h>

static void *wire;
static msgpack_sbuffer outgoing;
static msgpack_packer packer;

static int is_text(msgpack_object value, const char *text) {
    return value.type == MSGPACK_OBJECT_STR && value.via.str.size == strlen(text) &&
           memcmp(value.via.str.ptr, text, value.via.str.size) == 0;
}

static msgpack_object field(msgpack_object map, const char *key) {
    for (uint32_t i = 0; i < map.via.map.size; i++)
        if (is_text(map.via.map.ptr[i].key, key)) return map.via.map.ptr[i].val;
    return (msgpack_object){.type = MSGPACK_OBJECT_NIL};
}

static void pack_text(const char *text) {
    msgpack_pack_str(&packer, strlen(text));
    msgpack_pack_str_body(&packer, text, strlen(text));
}

static void begin_message(const char *type, int more_fields) {
    msgpack_sbuffer_clear(&outgoing);
    msgpack_pack_map(&packer, 1 + more_fields);
    pack_text("type");
    pack_text(type);
}

static void send_message(void) { zmq_send(wire, outgoing.data, outgoing.size, 0); }

int main(void) {
    static char frame[65536];
    msgpack_unpacked incoming;
    msgpack_unpacked_init(&incoming);
    msgpack_packer_init(&packer, &outgoing, msgpack_sbuffer_write);
    wire = zmq_socket(zmq_ctx_new(), ZMQ_PAIR);
    if (zmq_connect(wire, getenv("REFEREE_ENDPOINT")) != 0) return 1;

    begin_message("hello", 1);
    pack_text("protocol");
    msgpack_pack_int(&packer, 1);
    send_message();

    for (;;) {
        int size = zmq_recv(wire, frame, sizeof frame, 0);
        if (size < 0) continue; /* being frozen and thawed can interrupt the wait */
        if (msgpack_unpack_next(&incoming, frame, size, NULL) != MSGPACK_UNPACK_SUCCESS) return 1;
        msgpack_object message = incoming.data, type = field(message, "type");
        if (is_text(type, "end")) return 0;
        if (is_text(type, "start")) {
            begin_message("ready", 0);
        } else {
            begin_message("move", 2);
            pack_text("id");
            msgpack_pack_object(&packer, field(message, "id"));
            pack_text("move");
            msgpack_pack_object(&packer, field(message, "legal").via.array.ptr[0]);
        }
        send_message();
    }
}
