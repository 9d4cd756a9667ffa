/* vectorize LANES INPUT.bc OUTPUT.bc
 *
 * A step of the build that makes scalar code run in SIMD lanes, as a GPU's compiler does: whole-function vectorization
 * (Karrenberg and Hack, 2011). In each function of INPUT, lane_index() becomes the numbers 0 to LANES - 1. The
 * functions must return nothing, and all that they call must be inlined. */
#include "vectorize/control_flow.h"
#include "vectorize/uniformity.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>

#if LLVM_VERSION_MAJOR < 18
#define COMBINE "instcombine"
#else
#define COMBINE "instcombine<no-verify-fixpoint>"
#endif

/* These leave out passes that duplicate code, such as jump threading, since lanes would run both copies. They end with
 * scalar values, loads and stores of whole rows, and loops in the form that the analyses expect. The first only halves
 * the time of the rest. */
static const char PASSES_BEFORE[] =
    "function(sroa),always-inline,globaldce,"
    "function(sroa,early-cse,simplifycfg," COMBINE ",loop(loop-rotate,loop-unroll-full),"
    "sroa,early-cse<memssa>," COMBINE ",simplifycfg,sroa,early-cse<memssa>," COMBINE ",dse,adce,simplifycfg,"
    "load-store-vectorizer,scalarizer,early-cse,adce,loop-simplify,lcssa)";
static const char PASSES_AFTER[] = "function(simplifycfg,mem2reg,early-cse,instsimplify,adce,simplifycfg)";

static void run_passes(LLVMModuleRef module, const char *passes) {
    LLVMVerifyModule(module, LLVMAbortProcessAction, NULL);
    LLVMErrorRef error = LLVMRunPasses(module, passes, NULL, LLVMCreatePassBuilderOptions());
    if (error) refuse(LLVMGetErrorMessage(error), NULL);
}

int main(int count, char **arguments) {
    unsigned lanes = count == 4 ? (unsigned)strtoul(arguments[1], NULL, 10) : 0;
    if (lanes != 4 && lanes != 8 && lanes != 16) refuse("usage: vectorize 4|8|16 INPUT.bc OUTPUT.bc", NULL);
    LLVMMemoryBufferRef bitcode;
    LLVMModuleRef module;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(arguments[2], &bitcode, &message)) refuse(message, NULL);
    if (LLVMParseBitcode2(bitcode, &module)) refuse("the input is not bitcode", NULL);

    run_passes(module, PASSES_BEFORE);
    emitter e = {.lanes = lanes,
                 .layout = LLVMGetModuleDataLayout(module),
                 .builder = LLVMCreateBuilder(),
                 .variables = LLVMCreateBuilder()};
    for (LLVMValueRef source = LLVMGetFirstFunction(module); source; source = LLVMGetNextFunction(source)) {
        if (LLVMIsDeclaration(source)) continue;
        e.f = function_from(source);
        find_varying_values(&e.f);
        emit_function(&e);
    }
    run_passes(module, PASSES_AFTER);
    if (LLVMWriteBitcodeToFile(module, arguments[3])) refuse("cannot write the output", NULL);
    return 0;
}
