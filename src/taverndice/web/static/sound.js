// Every sound is made here, from noise and plain waves. A browser allows none before a press.

const button = document.getElementById("sound");
let audio, hiss, room;

export const sounding = () => button?.getAttribute("aria-pressed") === "true";

export function switchSound(on) {
  button.setAttribute("aria-pressed", on);
  if (!on) return;
  if (!audio) {
    // Otherwise an iPhone's silent switch mutes the sound that was just asked for.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    audio = new AudioContext();
    room = audio.createDynamicsCompressor(); // so that many sounds at once do not clip
    room.connect(audio.destination);
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.random() * 2 - 1));
  }
  audio.resume();
}

button?.addEventListener("click", () => {
  switchSound(!sounding());
  play("coins");
});

export function play(name, force = 1) {
  if (!sounding() || !SCORES[name]) return;
  audio.resume(); // a phone suspends it while its screen is off
  SCORES[name](force);
}

function strike(source, output, after, length, loudness, attack = 0.004) {
  const [volume, start] = [audio.createGain(), audio.currentTime + after];
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(loudness, start + attack);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(volume).connect(room);
  source.start(start);
  source.stop(start + length);
}

function noise(after, pitch, length, loudness, attack) {
  const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
  const band = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 3 });
  strike(source, source.connect(band), after, length, loudness, attack);
}

function tone(after, pitch, length, loudness, type = "triangle", slideTo = pitch) {
  const [wave, start] = [new OscillatorNode(audio, { type }), audio.currentTime + after];
  wave.frequency.setValueAtTime(pitch, start);
  wave.frequency.exponentialRampToValueAtTime(slideTo, start + length);
  strike(wave, wave, after, length, loudness);
}

// Notes are semitones from middle C. The last rings on.
function tune(notes, gap) {
  notes.forEach((note, at) => {
    const [pitch, length] = [261.6 * 2 ** (note / 12), at + 1 < notes.length ? 0.35 : 1.1];
    tone(at * gap, pitch, length, 0.3);
    tone(at * gap, pitch * 2, length / 2, 0.08, "sine");
  });
}

const around = (value) => value * (0.75 + Math.random() / 2);
const times = (count, each) => Array.from({ length: count }, (_, at) => each(at));

function coins(count, after = 0) {
  times(count, (at) => {
    const [when, pitch] = [after + at * 0.07 + Math.random() * 0.04, around(3000)];
    tone(when, pitch, 0.18, 0.08, "sine");
    tone(when, pitch * 1.51, 0.12, 0.05, "sine");
  });
}

const SCORES = {
  clack: (force) => [noise(0, around(1900), 0.05, 2 * force), noise(0, 320, 0.07, 2 * force)],
  rattle: () => times(6, (at) => noise(at * 0.05, around(1500), 0.04, 0.8)),
  slam: () => [tone(0, 150, 0.16, 0.6, "sine", 55), noise(0, 420, 0.1, 3)],
  drumroll: () => times(38, (at) => noise(at * 0.048, around(260), 0.09, 0.6 + at / 14)),
  knock: () => tone(0, 220, 0.09, 0.3, "sine", 110),
  coins: () => coins(3),
  turn: () => tune([12, 19], 0.11),
  tie: () => tune([7, 8, 7, 8], 0.12),
  win: () => [tune([7, 12, 16], 0.1), coins(7, 0.2)],
  jackpot: () => [tune([0, 4, 7, 12, 16, 19, 24], 0.08), coins(22, 0.3)],
  fanfare: () => [tune([7, 7, 7, 12, 7, 12, 16, 19], 0.15), coins(16, 0.8)],
  bust: () => [tone(0, 190, 0.7, 0.14, "sawtooth", 55), noise(0, 130, 0.3, 3)],
  bell: () => [1, 2.4, 4.1].map((partial) => tone(0, 620 * partial, 2, 0.2 / partial, "sine")),
  alarm: () => [noise(0, 110, 0.6, 5), ...[98, 139].map((hz) => tone(0, hz, 1.4, 0.2, "sawtooth"))],
  cheer: () => times(14, (at) => noise(at * 0.05 + Math.random() * 0.04, around(1300), 0.05, 0.7)),
  gasp: () => noise(0, 1100, 0.6, 0.6, 0.25),
  laugh: () => times(3, (at) => tone(at * 0.13, 330 - at * 25, 0.11, 0.2, "triangle", 240)),
  jeer: () => [120, 127].map((pitch) => tone(0, pitch, 0.8, 0.2, "triangle", pitch * 0.75)),
};
