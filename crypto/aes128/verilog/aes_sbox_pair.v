// Two AES S-boxes in one dual-port block RAM. The RAM's output registers hold the result.
`default_nettype none

module aes_sbox_pair (
    input  wire        clk,
    input  wire        enable,
    input  wire [15:0] address,
    output reg  [15:0] data
);

  // 3 generates the field, so its powers, upwards and downwards, pair each byte with its inverse.
  function [2047:0] sbox_table(input [7:0] affine_constant);
    reg [2047:0] powers;
    reg [7:0] power, inverse;
    integer n;
    begin
      power = 8'h01;
      for (n = 0; n < 256; n = n + 1) begin
        powers[8*n+:8] = power;
        power = power ^ {power[6:0], 1'b0} ^ (power[7] ? 8'h1b : 8'h00);
      end
      sbox_table[7:0] = affine_constant;
      for (n = 0; n < 255; n = n + 1) begin
        inverse = powers[8*(255-n)+:8];
        sbox_table[8*powers[8*n+:8]+:8] = inverse ^ {inverse[6:0], inverse[7]}
            ^ {inverse[5:0], inverse[7:6]} ^ {inverse[4:0], inverse[7:5]}
            ^ {inverse[3:0], inverse[7:4]} ^ affine_constant;
      end
    end
  endfunction

  localparam [2047:0] TABLE = sbox_table(8'h63);

  (* rom_style = "block" *) reg [7:0] rom[0:255];
  integer entry;
  initial for (entry = 0; entry < 256; entry = entry + 1) rom[entry] = TABLE[8*entry+:8];

  always @(posedge clk) if (enable) data <= {rom[address[15:8]], rom[address[7:0]]};

endmodule

`default_nettype wire
