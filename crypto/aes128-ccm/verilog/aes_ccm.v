// AES-128-CCM with a 13-byte nonce, as in CCMP. All three channels are ready/valid.
//
// 1. `frame` gives the direction, key, nonce and lengths.
// 2. `in` takes the associated data, then the payload, then for decryption the tag. Each starts in
//    a new word, with byte 0 the most significant; bytes past its end are ignored.
// 3. `out` gives the payload and then a word with `out_last`: the tag, or for decryption zeros and
//    the verdict in `out_authentic`. The receiver must hold plaintext back until that verdict.
`default_nettype none

module aes_ccm #(
    parameter CORES = 1
) (
    input wire clk,
    input wire reset,

    input  wire         frame_valid,
    output wire         frame_ready,
    input  wire         frame_decrypt,
    input  wire [127:0] frame_key,
    input  wire [103:0] frame_nonce,
    input  wire [ 15:0] frame_ad_bytes,       // below 65,280
    input  wire [ 15:0] frame_payload_bytes,
    input  wire [  2:0] frame_tag_size,       // CCM's M', 1 to 7: the tag has 2 * M' + 2 bytes

    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,

    output reg          out_valid,
    input  wire         out_ready,
    output reg  [127:0] out_data,
    output reg          out_last,
    output reg          out_authentic
);

  localparam [2:0] IDLE = 3'd0, FIRST_BLOCK = 3'd1, HEADER = 3'd2, PAYLOAD = 3'd3, TAG = 3'd4;
  localparam [15:0] BLOCK_BYTES = 16'd16, LENGTH_BYTES = 16'd2;

  reg [2:0] phase, tag_size;
  reg decrypt;
  reg [127:0] key;
  reg [103:0] nonce;
  reg [15:0] payload_bytes, next_counter;
  reg [15:0] remaining;  // bytes of this phase that are still to be absorbed
  // The header is the length and then the associated data, so each input word lags by two bytes.
  reg [15:0] carried;
  // Functions of the above, worked out while the ciphers are busy, to keep them off the long path.
  reg [15:0] byte_is_used;
  reg is_last_block, needs_input, wants_stream;
  reg [15:0] counter;

  wire ciphers_ready;
  wire [127:0] mac, stream, mask;

  genvar i;
  generate
    for (i = 0; i < 16; i = i + 1) begin : bytes
      localparam [15:0] POSITION = i;
      always @(posedge clk) byte_is_used[i] <= remaining > POSITION;
      assign mask[127-8*i-:8] = {8{byte_is_used[i]}};
    end
  endgenerate

  wire has_header = carried != 0;  // before the header, `carried` is its length
  wire [127:0] first_block = {1'b0, has_header, tag_size, 3'b001, nonce, payload_bytes};
  wire [127:0] crypted = (in_data ^ stream) & mask;
  wire [127:0] plaintext = decrypt ? crypted : in_data & mask;
  wire [127:0] absorbed = phase == HEADER ? {carried, in_data[127:16]} & mask : plaintext;
  wire [127:0] tag = (mac ^ stream) & mask;

  wire can_step = phase != IDLE && ciphers_ready && !out_valid;
  wire step = can_step && (in_valid || !needs_input);
  assign in_ready = can_step && needs_input;
  assign frame_ready = phase == IDLE;

  ccm_ciphers #(
      .CORES(CORES)
  ) ciphers (
      .clk(clk),
      .reset(reset),
      .key(key),
      .nonce(nonce),
      .start(step && phase != TAG),
      .mac_block(phase == FIRST_BLOCK ? first_block : mac ^ absorbed),
      .wants_stream(wants_stream),
      .counter(counter),
      .ready(ciphers_ready),
      .mac(mac),
      .stream(stream)
  );

  // Counter 0 makes the stream for the tag, which comes last.
  always @(posedge clk) begin
    is_last_block <= remaining <= BLOCK_BYTES;
    case (phase)
      IDLE: begin
        needs_input <= 1'b0;
        wants_stream <= frame_ad_bytes == 0;
        counter <= {15'd0, frame_payload_bytes != 0};
      end
      HEADER: {needs_input, wants_stream} <= {remaining > LENGTH_BYTES, remaining <= BLOCK_BYTES};
      PAYLOAD: begin
        {needs_input, wants_stream} <= 2'b11;
        counter <= remaining <= BLOCK_BYTES ? 16'd0 : next_counter;
      end
      TAG: needs_input <= decrypt;
      default: ;
    endcase
  end

  task enter_tag;
    {phase, remaining} <= {TAG, {12'd0, tag_size, 1'b0} + 16'd2};
  endtask

  task leave_header;
    if (payload_bytes == 0) enter_tag;
    else {phase, remaining} <= {PAYLOAD, payload_bytes};
  endtask

  always @(posedge clk) begin
    if (out_ready) out_valid <= 1'b0;
    if (frame_valid && frame_ready) begin
      {decrypt, key, nonce} <= {frame_decrypt, frame_key, frame_nonce};
      {carried, payload_bytes, tag_size} <= {frame_ad_bytes, frame_payload_bytes, frame_tag_size};
      {phase, next_counter} <= {FIRST_BLOCK, 16'd2};
    end
    if (step) begin
      remaining <= remaining - BLOCK_BYTES;
      case (phase)
        FIRST_BLOCK:
        if (has_header) {phase, remaining} <= {HEADER, carried + LENGTH_BYTES};
        else leave_header;
        HEADER: begin
          carried <= in_data[15:0];
          if (is_last_block) leave_header;
        end
        PAYLOAD: begin
          {out_valid, out_last, out_authentic, out_data} <= {3'b100, crypted};
          next_counter <= next_counter + 16'd1;
          if (is_last_block) enter_tag;
        end
        default: begin
          {out_valid, out_last, out_authentic} <= {2'b11, decrypt && tag == (in_data & mask)};
          out_data <= decrypt ? 128'd0 : tag;
          phase <= IDLE;
        end
      endcase
    end
    if (reset) {phase, out_valid} <= {IDLE, 1'b0};
  end

endmodule

`default_nettype wire
