ENTRY(reset)
SECTIONS
{
    .startup : { KEEP(*(.startup)) } > FLASH
    .text : {
        /* LPM reaches only the first 64 KiB, so tables come first. */
        *(SORT_BY_ALIGNMENT(.progmem*))
        . = ALIGN(2);
        __ctors_start = .;
        KEEP(*(.ctors .init_array))
        __ctors_end = .;
        *(.trampolines* .jumptables* .lowtext*)
        *(.text .text.*)
        . = ALIGN(2);
    } > FLASH
    /* C constants live in RAM on the AVR. */
    .data : {
        __data_start = .;
        *(SORT_BY_ALIGNMENT(.data*)) *(SORT_BY_ALIGNMENT(.rodata*))
        __data_end = .;
    } > RAM AT > FLASH
    __data_load_start = LOADADDR(.data);
    .bss (NOLOAD) : { *(SORT_BY_ALIGNMENT(.bss*)) *(COMMON) *(.noinit*) __bss_end = .; } > RAM
    /DISCARD/ : { *(.dtors .fini_array .eh_frame*) }
}
