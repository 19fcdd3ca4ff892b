import { Music } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../ui/IconButton";

/** Plays audio files from this device, in turn and round again. They are not uploaded. */
export function MusicButton({ playing, onChange }: { playing: boolean; onChange: (on: boolean) => void }) {
  const [tracks, setTracks] = useState<File[]>([]);
  const [problem, setProblem] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const audio = useRef<HTMLAudioElement>(null);
  const [track, ...later] = tracks;

  useEffect(() => {
    onChange(Boolean(track));
    if (!track || !audio.current) return;
    const url = URL.createObjectURL(track);
    audio.current.src = url;
    return () => URL.revokeObjectURL(url);
  }, [tracks]);
  useEffect(() => {
    // A file that cannot be played is reported by the element's error event.
    if (playing) audio.current?.play().catch(() => {});
    else audio.current?.pause();
  }, [tracks, playing]);

  return (
    <>
      <IconButton
        icon={Music}
        label={track ? "Stop the music" : "Add music"}
        aria-pressed={Boolean(track)}
        onClick={() => (track ? setTracks([]) : picker.current?.click())}
      />
      <input
        ref={picker}
        type="file"
        accept="audio/*"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          setProblem("");
          setTracks([...(input.files ?? [])]);
          input.value = "";
        }}
      />
      {track && (
        // biome-ignore lint/a11y/useMediaCaption: the user's own music has no captions
        <audio
          ref={audio}
          onEnded={() => setTracks([...later, track])}
          onError={() => {
            setProblem(`This browser cannot play ${track.name}. Try an MP3 file.`);
            setTracks(later);
          }}
        />
      )}
      {problem && <p role="alert">{problem}</p>}
    </>
  );
}
