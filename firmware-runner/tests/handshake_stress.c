/* Drives both ends of the 4-way or 6-way handshake, under the sanitisers.
 *   lossy N   N seeded runs with frames lost, repeated, reordered and damaged
 *   fuzz N    N runs in which mutated frames and records reach both ends in every state
 * Link with --wrap=crypto_aead_encrypt. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "featherbench.h"
#include "lwc_session.h"

#define MOST 4096
#define REQUIRE(held) \
    ((held) ? (void)0 : (void)(printf("seed %d: %s\n", seed, #held), fflush(stdout), _Exit(1)))

typedef struct {
    uint8_t bytes[ENDPOINT_MOST_FRAME_BYTES];
    int length, to;
} packet;

static struct {
    uint8_t key[CRYPTO_KEYBYTES], nonce[CRYPTO_NPUBBYTES], tag[CRYPTO_ABYTES];
    bool on_air;
} sealed[MOST];
static packet flying[MOST], history[MOST];
static int seed, sealed_count, flying_count, history_count;
static endpoint *ends[2];

__typeof__(crypto_aead_encrypt) __real_crypto_aead_encrypt, __wrap_crypto_aead_encrypt;

int __wrap_crypto_aead_encrypt(unsigned char *c, unsigned long long *clen, const unsigned char *m,
                               unsigned long long mlen, const unsigned char *ad,
                               unsigned long long adlen, const unsigned char *nsec,
                               const unsigned char *npub, const unsigned char *k)
{
    int status = __real_crypto_aead_encrypt(c, clen, m, mlen, ad, adlen, nsec, npub, k);
    REQUIRE(sealed_count < MOST);
    memcpy(sealed[sealed_count].key, k, CRYPTO_KEYBYTES);
    memcpy(sealed[sealed_count].nonce, npub, CRYPTO_NPUBBYTES);
    memcpy(sealed[sealed_count].tag, c + mlen, CRYPTO_ABYTES);
    sealed[sealed_count++].on_air = false;
    return status;
}

static bool chance(int percent)
{
    return rand() % 100 < percent;
}

static const uint8_t *fresh(void)
{
    static uint8_t bytes[ENDPOINT_RANDOM_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)rand();
    return bytes;
}

/* No two different outputs under one key and nonce may ever be sent. */
static void watch(const packet *sent)
{
    for (int i = 0; i < sealed_count; i++) {
        if (!memmem(sent->bytes, (size_t)sent->length, sealed[i].tag, CRYPTO_ABYTES))
            continue;
        sealed[i].on_air = true;
        for (int j = 0; j < sealed_count; j++) {
            bool same_nonce = !memcmp(&sealed[i], &sealed[j], CRYPTO_KEYBYTES + CRYPTO_NPUBBYTES);
            if (same_nonce && sealed[j].on_air)
                REQUIRE(!memcmp(sealed[i].tag, sealed[j].tag, CRYPTO_ABYTES));
        }
    }
}

static bool is_established(int role)
{
    return endpoint_status(ends[role]) == ENDPOINT_ESTABLISHED;
}

static packet record_from(int role)
{
    packet record = {.to = !role};
    record.length = endpoint_protect(ends[role], record.bytes, fresh() + 8, 40, NULL, 0);
    REQUIRE((record.length > 0) == is_established(role));
    if (record.length > 0)
        watch(&record);
    return record;
}

/* An established end sends data after every event, so a key installed again would show. */
static void collect(int role)
{
    packet sent = {.to = !role};
    while ((sent.length = endpoint_next_frame(ends[role], sent.bytes)) > 0) {
        REQUIRE(history_count < MOST && flying_count < MOST);
        watch(&sent);
        flying[flying_count++] = history[history_count++] = sent;
    }
    record_from(role);
}

/* A copy of just its length, so that reading past it is caught. */
static uint8_t *exactly(const packet *given)
{
    return memcpy(malloc((size_t)given->length), given->bytes, (size_t)given->length);
}

static void deliver(const packet *frame)
{
    uint8_t *copy = exactly(frame);
    endpoint_receive(ends[frame->to], copy, (size_t)frame->length, fresh());
    free(copy);
    collect(frame->to);
}

static int open_record(const packet *record, size_t ad_length)
{
    uint8_t *copy = exactly(record), message[ENDPOINT_MOST_FRAME_BYTES];
    int length = endpoint_open(ends[record->to], message, copy, (size_t)record->length, ad_length);
    free(copy);
    return length;
}

static packet take(int index)
{
    packet taken = flying[index];
    memmove(flying + index, flying + index + 1, (size_t)(--flying_count - index) * sizeof taken);
    return taken;
}

static void begin(void)
{
    lwc_configuration given = {0};
    srand((unsigned)seed);
    sealed_count = flying_count = history_count = 0;
    memcpy(given.pmk, fresh(), sizeof given.pmk);
    for (int role = 0; role < 2; role++) {
        REQUIRE(!endpoint_start(ends[role], role, (uint8_t *)&given, sizeof given, fresh()));
        collect(role);
    }
}

static bool finish(void)
{
    uint8_t keys[2][ENDPOINT_MOST_KEY_BYTES] = {0};
    if (!is_established(0) || !is_established(1))
        return false;
    for (int i = 0, count = history_count; i < count; i++)
        deliver(&history[i]);
    for (int role = 0; role < 2; role++) {
        REQUIRE(endpoint_traffic_key(ends[role], keys[role]) == CRYPTO_KEYBYTES);
        packet record = record_from(role);
        REQUIRE(open_record(&record, 0) == 40);
        REQUIRE(open_record(&record, 0) == ENDPOINT_REPLAYED);
    }
    REQUIRE(!memcmp(keys[0], keys[1], sizeof keys[0]));
    return true;
}

static bool lossy(void)
{
    for (int events = 0;; events++) {
        REQUIRE(events < 500);
        if (!flying_count) {
            int waiting = endpoint_patience(ends[1]) > 0;
            if (!endpoint_patience(ends[waiting]))
                break;
            endpoint_timeout(ends[waiting]);
            collect(waiting);
            continue;
        }
        packet frame = take(chance(20) ? rand() % flying_count : 0);
        if (chance(20))
            continue;
        if (chance(10))
            flying[flying_count++] = history[rand() % history_count];
        if (chance(10)) /* the fields lie in the first half; the rest is filler */
            frame.bytes[rand() % (chance(80) ? 48 : frame.length)] ^= (uint8_t)(1 << rand() % 8);
        deliver(&frame);
    }
    REQUIRE(endpoint_status(ends[0]) != ENDPOINT_RUNNING ||
            endpoint_status(ends[1]) != ENDPOINT_RUNNING);
    return finish();
}

static packet mutated(packet given)
{
    given.bytes[given.length ? rand() % given.length : 0] ^= (uint8_t)(1 + rand() % 255);
    if (chance(20))
        memcpy(given.bytes + rand() % 64, fresh(), (size_t)rand() % ENDPOINT_RANDOM_BYTES);
    if (chance(20))
        memset(given.bytes + rand() % 96, chance(50) ? 0 : 0xFF, (size_t)rand() % 96);
    if (chance(25))
        given.length = rand() % (ENDPOINT_MOST_FRAME_BYTES + 1);
    return given;
}

static bool is_genuine(const packet *frame)
{
    for (int i = 0; i < history_count; i++)
        if (frame->length == history[i].length &&
            !memcmp(frame->bytes, history[i].bytes, (size_t)frame->length))
            return true;
    return false;
}

static bool fuzz(void)
{
    for (int honest = seed % 7; honest && flying_count; honest--) {
        packet frame = take(0);
        deliver(&frame);
    }
    for (int i = 0; i < 30; i++) {
        packet frame = mutated(chance(50) ? history[history_count - 1]
                                          : history[rand() % history_count]);
        frame.to ^= chance(20);
        bool before = is_established(frame.to), genuine = is_genuine(&frame);
        deliver(&frame);
        REQUIRE(genuine || is_established(frame.to) == before);

        packet record = record_from(i % 2), forged = mutated(record.length > 0 ? record : frame);
        if (forged.length != record.length ||
            memcmp(forged.bytes, record.bytes, (size_t)forged.length))
            REQUIRE(open_record(&forged, chance(50) ? 0 : (size_t)rand() % 300) < 0);
    }
    return finish();
}

int main(int count, char **words)
{
    int established = 0;
    REQUIRE(count == 3);
    for (int role = 0; role < 2; role++)
        ends[role] = malloc((size_t)endpoint_bytes());
    for (seed = 1; seed <= atoi(words[2]); seed++) {
        begin();
        established += strcmp(words[1], "fuzz") ? lossy() : fuzz();
    }
    printf("%d\n", established);
    return 0;
}
