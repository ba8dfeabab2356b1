{ lib, buildGoModule, makeWrapper, src
, opencv4, tesseract, leptonica, onnxruntime, sway-unwrapped, xwayland, dbus, at-spi2-core
}:

buildGoModule rec {
  pname = "saccade";
  version = "0.1.0";
  inherit src;
  # packaging/vendor-hash.sh prints it.
  vendorHash = "sha256-/ePyx3GsEQl08tQn2zC5VVPgJ+uYG9opYayvFb1Om8I=";

  subPackages = [ "cmd/saccade" ];
  tags = [ "customenv" "gocv_specific_modules" ];
  ldflags = [ "-s" "-w" "-X saccade.version=${version}" ];
  env = {
    CGO_CPPFLAGS = "-I${opencv4}/include/opencv4";
    CGO_CXXFLAGS = "-O2 -std=c++17 -DNDEBUG -ffunction-sections -fvisibility=hidden";
    CGO_LDFLAGS = "-Wl,--gc-sections -lopencv_core -lopencv_imgproc";
  };
  nativeBuildInputs = [ makeWrapper ];
  buildInputs = [ opencv4 tesseract leptonica ];
  # The tests need real desktops.
  doCheck = false;

  postInstall = ''
    sh packaging/stage.sh $out
    mkdir -p $out/lib/saccade
    ln -s ${onnxruntime}/lib/libonnxruntime.so.1 $out/lib/saccade/
    wrapProgram $out/bin/saccade --suffix PATH : ${lib.makeBinPath [ sway-unwrapped xwayland dbus ]}:${at-spi2-core}/libexec
  '';

  meta = {
    description = "Eyes and hands on a desktop for AI agents";
    license = lib.licenses.mit;
    mainProgram = "saccade";
    platforms = lib.platforms.linux;
  };
}
